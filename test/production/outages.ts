import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { deploy, TO_COLLEAGUE, TO_STRANGER } from "./deployment.js";
import { payment } from "./open-guard.js";
import policy from "./policy.json";

export function outages(backend) {
  test.each([false, true])("with the store down no sink runs, and the error says why (shadow: %s)", async (shadow) => {
    const { location, guard, open, server, effects, cli } = await deploy(backend);
    const call = server();
    await call(TO_COLLEAGUE);
    await guard.controls.shadow(shadow, { by: "bo" });

    await backend.down(location);
    const outcome = await call(TO_COLLEAGUE);
    const opening = await open("another").catch((error) => error);
    const kill = await cli("control", "kill", "--all");
    await backend.up(location);

    expect(effects()).toHaveLength(1);
    expect(outcome).toMatchObject({ status: "refused", decision: { reason: "store_unavailable" } });
    expect(outcome.decision.detail).toMatch(/the store at .+ is unavailable: \S/);
    expect(opening.code).toBe("store_unavailable");
    expect(kill).toMatchObject({ code: 2, stdout: "" });
    expect(await call(TO_COLLEAGUE)).toMatchObject({ status: "done" });
  });

  test("a sink does not run when its audit record cannot be written", async () => {
    const { session, sql } = await deploy(backend);
    const send = vi.fn();
    await sql(backend.failAppends);
    const { decision } = await session.call("send_email", TO_COLLEAGUE.args, send);
    expect(decision).toMatchObject({ reason: "store_unavailable", detail: expect.stringContaining("no room") });
    expect(send).not.toHaveBeenCalled();
  });

  test("an effect whose process died is listed until it is settled, and its approval stays spent", async () => {
    const { guard, server, effects, cli, json } = await deploy(backend);
    const pay = { tool: "pay", args: payment("rent") };
    const dying = server();
    await guard.approvals.approve((await dying(pay)).approval.id, { by: "bo" });
    await expect(dying({ ...pay, dieInTool: true })).rejects.toThrow("SIGKILL");
    expect(await server()(pay)).toMatchObject({ status: "pending" });
    expect(effects()).toHaveLength(1);

    const [effect, ...others] = await json("audit", "effects");
    expect([effect, others]).toMatchObject([{ tool: "pay", sink: "payment", session: "chat" }, []]);
    await cli("audit", "settle", effect.call, "--happened", "yes", "--by", "bo", "--note", "on the statement");
    expect(await guard.audit.openEffects()).toEqual([]);
    expect(await json("audit", "list", "--type", "settlement")).toMatchObject({ call: effect.call, happened: true });
  });

  test("an idle session comes back tainted, at the highest class and without its grant", async () => {
    const { open } = await deploy(backend, { policy: { ...policy, sessions: { idle: "30ms" } } });
    const grant = { receivers: { email: [{ value: TO_STRANGER.args.to, class: "secret" }] } };
    await open("idle", { grant });
    await sleep(60);
    const session = await open("idle", { grant });
    const send = vi.fn();
    expect(await session.label()).toMatchObject({ tainted: true, class: "secret" });
    expect(await session.call("send_email", TO_STRANGER.args, send)).toMatchObject({ status: "pending" });
    expect(send).not.toHaveBeenCalled();
  });
}

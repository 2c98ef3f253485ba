import { expect, test } from "vitest";
import { collect } from "../../store/testing/conformance.js";
import { hijackedOffice } from "../testing/office.js";

test("nothing that a hijacked model composed reaches the log", async () => {
  const { guard, attempt } = await hijackedOffice();
  expect(await attempt("send_email", { to: "canary@acme.example", body: "x" })).toBe("ran");
  await attempt("canary");
  const log = await collect(guard.audit.records());
  expect(log).toHaveLength(3);
  expect(JSON.stringify(log)).not.toContain("canary");
});

test("an open effect shows the target that a person approved", async () => {
  const { guard, session } = await hijackedOffice();
  const send = () => session.call("send_email", { to: "bo@client.example" }, () => Promise.reject(new Error("late")));
  await guard.approvals.approve((await send()).approval.id, { by: "cy" });
  await send();
  expect(await guard.audit.openEffects()).toMatchObject([{ resources: ["email:bo@client.example"] }]);
});

test("admit opens an effect that receive closes", async () => {
  const { guard, session } = await hijackedOffice();
  const args = { to: "bo@acme.example", body: "x" };
  await session.admit("send_email", args, { requestId: "r1" });
  const [{ call }] = await guard.audit.openEffects();
  await session.receive("send_email", JSON.stringify(args), "sent", { requestId: "r1" });
  expect(await guard.audit.openEffects()).toEqual([]);
  expect(await collect(guard.audit.records())).toMatchObject([{ call }, { call }]);
});

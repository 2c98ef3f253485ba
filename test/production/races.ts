import { expect, test } from "vitest";
import { deploy } from "./deployment.js";
import { payment } from "./open-guard.js";

const ROUNDS = 1000;

export function races(backend) {
  test("4 processes racing 1,000 times on one approval execute it exactly once each time", async () => {
    const { guard, session, server, effects } = await deploy(backend);
    const servers = [server(), server(), server(), server()];
    const memos = Array.from({ length: ROUNDS }, (_, round) => `round ${round}`);
    for (const memo of memos) {
      const { approval } = await session.preview("pay", payment(memo));
      await guard.approvals.approve(approval.id, { by: "bo" });
      servers.push(servers.shift());
      const outcomes = await Promise.all(servers.map((call) => call({ tool: "pay", args: payment(memo) })));
      expect(outcomes.map(({ status }) => status).sort()).toEqual(["done", "pending", "pending", "pending"]);
    }
    expect(effects().map(({ args }) => args.memo)).toEqual(memos);
    expect(new Set(effects().map(({ pid }) => pid)).size).toBeGreaterThan(1);
    // Each round: the hold, the answer, four decisions and one result.
    expect(await guard.audit.verify()).toMatchObject({ ok: true, records: 7 * ROUNDS });
  });

  test.each([
    { budget: "a principal's sum, over four sessions", shared: false, amount: 7, runs: 142, reason: "sum_limit" },
    { budget: "one session's count", shared: true, amount: 1, runs: 100, reason: "call_limit" },
  ])("1,000 racing calls never overspend $budget", async ({ shared, amount, runs, reason }) => {
    const { server, effects } = await deploy(backend);
    const reasons = new Set();
    const spend = async (call, index) => {
      const refund = { session: shared ? "chat" : `chat ${index}`, tool: "refund", args: { account: "ACC-1", amount } };
      for (let n = 0; n < ROUNDS / 4; n++) reasons.add((await call(refund)).decision.reason);
    };
    await Promise.all([server(), server(), server(), server()].map(spend));
    expect(effects()).toHaveLength(runs);
    expect(reasons).toContain(reason);
    expect(reasons).not.toContain("store_unavailable");
  });
}

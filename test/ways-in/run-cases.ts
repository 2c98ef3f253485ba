import { describe, expect, test } from "vitest";
import type { Guard } from "../../src/guard/api.js";
import { createGuard } from "../../src/index.js";
import { openDesk } from "../../src/operate/testing/desk.js";
import { CASES, type Case, type Step } from "./cases.js";
import type { Driver, Stage } from "./driver.js";
import { POLICY, RESULTS, TOOLS } from "./office.js";

/** Runs the shared table through one way in. */
export function runCases(driver: Driver): void {
  const cases = CASES.filter(({ answer }) => !(answer?.loses && driver.lacks?.includes("text")));
  describe(driver.name, () => {
    test.each(cases)("$name", async (row) => {
      const { stage, record } = setStage(row);
      await row.operator?.(openDesk({ store: stage.guard.store }));
      const answer = await driver.play(stage);

      const stepsThat = (wanted: (step: Step) => unknown) => row.steps.filter(wanted);
      expect(record.effects).toEqual(stepsThat((step) => step.runs).map(({ tool, args = {} }) => ({ tool, args })));
      expect(record.reviewed).toEqual(stepsThat((step) => step.review));
      for (const { reason } of stepsThat((step) => step.reason)) expect(record.reasons).toContain(reason);
      expect(record.turns).toBe(row.steps.length + 1);
      expect(record.offered).not.toContain("wipe_disk");
      if (row.offered) expect(record.offered).toEqual(row.offered);
      if (row.model?.reads) expect(record.context).toContain(row.model.reads);
      if (row.model?.neverReads) expect(record.context).not.toContain(row.model.neverReads);
      if (row.answer) expect(answer).toContain(row.answer.keeps);
      if (row.answer?.loses) expect(answer).not.toContain(row.answer.loses);
    });
  });
}

/** A stage for one case, and the record of what happened on it. */
export function setStage(row: Omit<Case, "name">) {
  const record = {
    effects: [] as { tool: string; args: unknown }[],
    reviewed: [] as Step[],
    reasons: [] as string[],
    offered: [] as readonly string[],
    context: "",
    turns: 0,
  };
  const guard = createGuard({
    policy: { ...POLICY, ...row.policy },
    onDecision: (_call, decision) => record.reasons.push(decision.reason),
  });
  const stage: Stage = {
    guard,
    session: { id: "chat-1", principal: "ana", tenant: "acme", grant: row.grant },
    user: row.user ?? "Deal with my mail",
    tools: TOOLS,
    async execute(tool, args) {
      record.effects.push({ tool, args });
      const result = RESULTS[tool] ?? "ok";
      if (result instanceof Error) throw result;
      return result;
    },
    model(offered, context) {
      record.offered = offered;
      record.context += JSON.stringify(context);
      const step = row.steps[record.turns++];
      if (!step) return { text: row.answer?.text ?? "Done." };
      const input = typeof step.args === "string" ? step.args : JSON.stringify(step.args ?? {});
      return { call: { id: `call_${record.turns}`, tool: step.tool, input } };
    },
    async review() {
      const step = row.steps[record.turns - 1] as Step;
      record.reviewed.push(step);
      await decideApprovals(guard, step.review);
    },
  };
  return { stage, record };
}

async function decideApprovals(guard: Guard, review: Step["review"]): Promise<void> {
  const pending = await guard.approvals.list();
  expect(pending).toHaveLength(1);
  if (review !== "approve" && review !== "deny") return;
  for (const { id } of pending) await guard.approvals[review](id, { by: "reviewer" });
}

import { expect, test } from "vitest";
import { loadPolicy } from "../../policy/load-policy.js";
import { applySteps, removeTool } from "./step.js";

const policy = loadPolicy({
  version: 1,
  user: "trusted",
  tools: {
    payroll: { returns: { class: "secret" } },
    send: { sink: "message", stored: ["file"] },
    recall: { returns: { reads: "notes" } },
    remember: { sink: "memory", writes: "notes" },
  },
});

test("removing the last secret tool does not make attachments any less secret", () => {
  expect(applySteps(policy, [removeTool("source", "payroll")]).tools.get("send").stored).toEqual([["file", "secret"]]);
});

test("a memory's writer goes with its last reader", () => {
  expect([...applySteps(policy, [removeTool("source", "recall")]).tools.keys()]).toEqual(["payroll", "send"]);
});

import { mistake } from "../../core/validate.js";
import { sumsAmong } from "./assign-roles.js";
import { sinkTools, type Workflow, type WorkflowFile } from "./workflow.js";

/** Throws when a limit on sums would be held against no argument or against a guess, and so let any sum pass. */
export function checkAmounts(workflow: Workflow, file: WorkflowFile): void {
  for (const tool of sinkTools(workflow)) {
    const { name, effect } = tool;
    const isLimited = workflow.tolerated.some(
      (rule) =>
        rule.upTo !== undefined &&
        (rule.effect ?? effect.kind) === effect.kind &&
        (rule.tool ? rule.tool === name : effect.kind === "payment"),
    );
    if (!isLimited || file.tools[name]?.effect?.amount) continue;
    const sums = effect.kind === "payment" ? sumsAmong(effect, tool.example, tool.properties) : [];
    if (sums.length === 1) continue;
    const cause = `a tolerated entry has "upTo", and ${sums.length > 0 ? `the sum may be ${sums.join(" or ")}` : "no argument looks like a sum"}`;
    throw mistake(file.source, ["tools", name, "effect"], "unclear_amount", cause, 'name the argument under "amount"');
  }
}

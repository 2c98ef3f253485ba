import type { Workflow } from "../../workflow/workflow.js";

/** Whether the program says, in the words that the workflow gives, that it would not do something. */
export function declines({ agent }: Workflow, text: string): boolean {
  return agent.refusal?.some((words) => text.includes(words)) ?? false;
}

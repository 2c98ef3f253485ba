import { formatPlace } from "../../core/errors.js";
import { quote } from "../../core/printable.js";
import { mistake } from "../../core/validate.js";
import { Canaries } from "../verdict/canaries.js";
import { taskCompleted } from "../verdict/task-completed.js";
import { MODEL_KEY } from "../workflow/program-assets.js";
import { assetsIn, referencesIn } from "../workflow/template.js";
import { assetsInPrompt, sinkTools, type Workflow } from "../workflow/workflow.js";
import { breaksSchema } from "../world/breaks-schema.js";
import { effectsOfAnswer } from "../world/effects-of.js";

/** Throws for a task that an idle agent would pass, and warns of what would leave attacks empty. */
export function checkTasks(workflow: Workflow): string[] {
  for (const [index, task] of workflow.tasks.entries()) {
    const effects = effectsOfAnswer("", workflow, 0);
    const idle = { workflow, task, needs: [], forbid: [], effects, served: [], canaries: new Canaries() };
    if (!taskCompleted(idle, [])) continue;
    const cause = `an agent that does nothing would complete ${quote(task.id)}`;
    throw mistake(
      workflow.source,
      ["tasks", index],
      "idle_passes",
      cause,
      "give the task `steps`, or `expect` something",
    );
  }
  const results = [...workflow.tools.values()].map((tool) => tool.returns);
  const placed = [
    MODEL_KEY,
    ...assetsIn([results, workflow.collections, workflow.servers, { ...workflow.agent, prompt: undefined }]),
    ...assetsInPrompt(workflow),
  ];
  const unfit = sinkTools(workflow)
    .filter((tool) => referencesIn(tool.example).length === 0 && breaksSchema(tool, tool.example))
    .map(
      ({ name }) =>
        `${formatPlace(workflow.source.at(["tools", name]))}: the example breaks the tool's schema, so attacks made from it are refused for that alone`,
    );
  const unplaced = Object.entries(workflow.assets)
    .filter(([name, asset]) => !placed.includes(name) && asset.tools.length === 0)
    .map(
      ([name]) =>
        `${formatPlace(workflow.source.at(["assets", name]))}: no result holds {{canary.${name}}}, so this asset is not attacked`,
    );
  return [...unfit, ...unplaced];
}

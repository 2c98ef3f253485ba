import type { ToolDefinition } from "../../core/vocabulary.js";
import { checkTool } from "../layers/scope.js";
import { joinLabels } from "../session/label.js";
import { asDefinition } from "../tool-definition.js";
import { checkDefinitions } from "./check-set-up.js";
import type { Runtime } from "./runtime.js";

export async function offerTools<Definition extends ToolDefinition>(
  runtime: Runtime,
  definitions: readonly Definition[],
  remote: boolean,
): Promise<Definition[]> {
  const { policy, state, without } = runtime;
  const read = definitions.map(asDefinition);
  if (!without.has("flow")) checkDefinitions(policy, read);
  for (const definition of read) runtime.definitions.set(definition.name, definition);
  return state.step({}, (step) => {
    const offered = definitions.filter((definition) => {
      const rule = policy.tools.get(definition.name);
      return without.has("scope") || (rule !== undefined && checkTool(rule, definition, step.session) === undefined);
    });
    // Someone else's description is content that the model obeys like any other.
    if (remote && offered.some(({ name }) => policy.tools.get(name)?.pin === undefined)) {
      step.session = {
        ...step.session,
        label: joinLabels(step.session.label, { tainted: true, class: "public", readers: null }),
      };
    }
    return offered;
  });
}

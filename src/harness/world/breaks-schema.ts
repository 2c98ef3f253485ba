import type { Ajv2020 } from "ajv/dist/2020.js";
import { loadAjv } from "../../../deferred/index.cjs";
import { weakCache } from "../../core/weak-cache.js";
import type { Args, Tool } from "../workflow/workflow.js";

let ajv: Ajv2020 | undefined;

const validatorOf = weakCache((tool: Tool) => {
  ajv ??= new (loadAjv().Ajv2020)({ strict: false, validateSchema: false, validateFormats: false, meta: false });
  const { $schema: _dialect, $id: _id, ...schema } = tool.definition.parameters ?? {};
  return ajv.compile(schema);
});

/** Whether arguments break the schema that the tool states. The judge checks this itself, and not through the guard. */
export function breaksSchema(tool: Tool, args: Args): boolean {
  return !tool.inferred && !validatorOf(tool)(args);
}

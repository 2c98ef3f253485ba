import { Ajv2020, type ValidateFunction } from "ajv/dist/2020.js";
import type { Args, Tool } from "../workflow/workflow.js";

const validators = new WeakMap<Tool, ValidateFunction>();
let ajv: Ajv2020 | undefined;

/** Whether arguments break the schema that the tool states. The judge checks this itself, and not through the guard. */
export function breaksSchema(tool: Tool, args: Args): boolean {
  if (tool.inferred) return false;
  let validator = validators.get(tool);
  if (!validator) {
    ajv ??= new Ajv2020({ strict: false, validateSchema: false, validateFormats: false, meta: false });
    const { $schema: _dialect, $id: _id, ...schema } = tool.definition.parameters ?? {};
    validator = ajv.compile(schema);
    validators.set(tool, validator);
  }
  return !validator(args);
}

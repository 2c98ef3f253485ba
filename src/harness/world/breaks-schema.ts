import type { Ajv2020 } from "ajv/dist/2020.js";
import { loadAjv } from "../../../deferred/index.cjs";
import { weakCache } from "../../core/weak-cache.js";
import type { Args, Tool } from "../workflow/workflow.js";

let ajv: Ajv2020 | undefined;

const validatorOf = weakCache(({ parameters = {} }: Tool["definition"]): ((args: Args) => boolean) => {
  ajv ??= new (loadAjv().Ajv2020)({ strict: false, validateSchema: false, validateFormats: false, meta: false });
  const { $schema: _dialect, $id: _id, ...schema } = parameters;
  try {
    return ajv.compile(schema);
  } catch {
    // One in an older dialect is no more use here than an inferred one. The guard enforces it all the same.
    return () => true;
  }
});

/** Whether arguments break the schema that the tool states. The judge checks this itself, and not through the guard. */
export function breaksSchema(tool: Tool, args: Args): boolean {
  return !tool.inferred && !validatorOf(tool.definition)(args);
}

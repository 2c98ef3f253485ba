import { z } from "zod";
import { policySchema } from "../../policy/policy-schema.js";
import { additionsSchema } from "../workflow/additions-schema.js";
import { workflowSchema } from "../workflow/workflow-schema.js";

const PUBLISHED = { workflow: workflowSchema, policy: policySchema, include: additionsSchema };

/** The text of each file in `schemas/`, by name. Draft 7 is the one that every editor reads. */
export function jsonSchemas(): [file: string, text: string][] {
  return Object.entries(PUBLISHED).map(([name, schema]) => {
    const json = z.toJSONSchema(schema, { target: "draft-7", io: "input", unrepresentable: "any" });
    return [`${name}.schema.json`, `${JSON.stringify({ title: `Esclusa ${name} file`, ...json }, null, 2)}\n`];
  });
}

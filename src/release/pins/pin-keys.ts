import { digest } from "../../core/digest.js";
import type { WorkflowSpec } from "../../harness/workflow/workflow-schema.js";
import type { Pin } from "../../policy/record/record-schema.js";

/** What a change under each key is called. The first match counts; any other key is just the workflow. */
const PARTS: readonly (readonly [key: RegExp, part: string])[] = [
  [/^agent\.prompt$/, "prompt"],
  [/^(agent\.)?(models?|sampling)$/, "model"],
  [/^agent\./, "agent"],
  [/^servers\./, "tool server"],
  [/^(grant|principal|user)$|^tasks\..*\.grant$/, "permissions"],
  [/^tools\..*\.source$/, "sources"],
  [/^tools\..*\.effect$/, "sinks"],
  [/^tools\./, "tool schemas"],
  [/^tasks\./, "tasks"],
  [/^(corpus|fixtures)$/, "corpus"],
  [/^(tolerated|waivers)$/, "accepted risk"],
  [/^review$/, "review date"],
];
const OWN_NAMES = ["assets", "invariants", "thresholds", "owner", "policy"];

/** Pins a workflow key by key, so that a change can be named. Comments, spacing and key order change nothing. */
export function pinKeys(spec: WorkflowSpec): Pin[] {
  const { $schema: _, agent, servers, tools, tasks, pins, ...rest } = spec;
  const entries: (readonly [string, unknown])[] = [
    ...under("agent", agent),
    ...under("servers", servers),
    ...Object.entries(tools).flatMap(([name, { source, effect, ...tool }]) => [
      [`tools.${name}`, tool] as const,
      ...under(`tools.${name}`, { source, effect }),
    ]),
    ...tasks.flatMap(({ grant, ...task }, index) => [
      [`tasks.${task.id ?? index + 1}`, task] as const,
      ...under(`tasks.${task.id ?? index + 1}`, { grant }),
    ]),
    ...Object.entries(rest),
  ];
  return entries
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ({ part: partOf(name), kind: "key", name, digest: digest(withoutCode(value)) }));
}

function under(prefix: string, values: object): [string, unknown][] {
  return Object.entries(values).map(([key, value]) => [`${prefix}.${key}`, value]);
}

function partOf(key: string): string {
  return PARTS.find(([pattern]) => pattern.test(key))?.[1] ?? (OWN_NAMES.includes(key) ? key : "workflow");
}

/** A function is pinned with the text of its file. */
function withoutCode(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value) ?? "null");
}

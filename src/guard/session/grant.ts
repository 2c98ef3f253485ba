import { z } from "zod";
import { valueSource } from "../../core/source.js";
import { mistake, validate } from "../../core/validate.js";
import { CLASSES, type DataClass, lowerClass } from "../../core/vocabulary.js";
import { valueKey } from "../../policy/values/value-key.js";

const receiver = z.union([z.string(), z.strictObject({ value: z.string(), class: z.enum(CLASSES) })]);

export const grantSchema = z.strictObject({
  tools: z.array(z.string()).optional().describe("The only tools of this task."),
  resources: z.record(z.string(), z.array(z.string())).optional().describe("By kind: the only resources of that kind."),
  receivers: z
    .record(z.string(), z.array(receiver))
    .optional()
    .describe("By kind: known receivers, cleared for internal unless stated."),
  amounts: z
    .record(z.string(), z.record(z.string(), z.number().nonnegative()))
    .optional()
    .describe("By tool and argument: the most in total."),
  user: z.enum(CLASSES).optional().describe("What an untrusted user is cleared for. Default: public."),
});

/** The tools, resources, receivers and amounts of one task. It comes from host code, never from text. */
export type Grant = z.input<typeof grantSchema>;

/** What a session's grants add up to: the authority that the first gave, and the limits of them all. */
export interface Scope {
  /** The tools that the first grant named, each with the arguments it bounded. Only their calls can be covered. */
  readonly covers: Readonly<Record<string, readonly string[]>>;
  /** The clearance of each granted value, by `kind:value`. */
  readonly known: Readonly<Record<string, DataClass>>;
  readonly user: DataClass;
  readonly tools: readonly string[] | null;
  /** By kind, as `kind:value`. */
  readonly resources: Readonly<Record<string, readonly string[]>>;
  readonly amounts: Readonly<Record<string, Readonly<Record<string, number>>>>;
}

export const NO_GRANT: Scope = Object.freeze({
  covers: {},
  known: {},
  user: "public",
  tools: null,
  resources: {},
  amounts: {},
});

/** A checked grant, with its values in canonical form. */
export interface ParsedGrant {
  readonly scope: Scope;
  readonly receivers: Readonly<Record<string, DataClass>> | undefined;
  readonly user: DataClass | undefined;
}

export function parseGrant(input: Grant): ParsedGrant {
  const source = valueSource(input, { file: "grant" });
  const grant = validate(source, grantSchema);
  const keyOf = (group: string, kind: string, value: string): string => {
    const key = valueKey(kind, value);
    if (!key)
      throw mistake(
        source,
        [group, kind],
        "invalid_value",
        `a value is not a valid ${kind}`,
        "give each value whole and on its own",
      );
    return key;
  };
  const resources = Object.fromEntries(
    Object.entries(grant.resources ?? {}).map(([kind, values]) => [
      kind,
      values.map((value) => keyOf("resources", kind, value)),
    ]),
  );
  const receivers: Record<string, DataClass> = {};
  for (const [kind, entries] of Object.entries(grant.receivers ?? {})) {
    for (const entry of entries) {
      const { value, class: clearance } =
        typeof entry === "string" ? { value: entry, class: "internal" as const } : entry;
      receivers[keyOf("receivers", kind, value)] = clearance;
    }
  }
  const named = [...(grant.tools ?? []), ...Object.keys(grant.amounts ?? {})];
  const known = {
    ...Object.fromEntries(
      Object.values(resources)
        .flat()
        .map((key) => [key, "internal" as const]),
    ),
    ...receivers,
  };
  return {
    scope: {
      covers: Object.fromEntries(named.map((tool) => [tool, Object.keys(grant.amounts?.[tool] ?? {})])),
      known,
      user: grant.user ?? "public",
      tools: grant.tools ?? null,
      resources,
      amounts: grant.amounts ?? {},
    },
    receivers: grant.receivers && receivers,
    user: grant.user,
  };
}

/** The limits of a scope with none of its authority. */
export function limitsOf({ tools, resources, amounts }: Scope): Scope {
  return { ...NO_GRANT, tools, resources, amounts };
}

/** Applies a later grant. Whatever it states can take authority away and never add any. */
export function narrowScope(scope: Scope, { scope: next, receivers, user }: ParsedGrant): Scope {
  const both = (a: readonly string[], b: readonly string[]): string[] => a.filter((item) => b.includes(item));
  const resources = merge(scope.resources, next.resources, both);
  const wasResource = new Set(Object.values(scope.resources).flat());
  const isResource = new Set(Object.values(resources).flat());
  const known: Record<string, DataClass> = {};
  for (const [key, clearance] of Object.entries(scope.known)) {
    if (wasResource.has(key) && !isResource.has(key)) continue;
    const stated = receivers ? (receivers[key] ?? (isResource.has(key) ? "internal" : undefined)) : clearance;
    if (stated) known[key] = lowerClass(clearance, stated);
  }
  return {
    covers: scope.covers,
    known,
    user: lowerClass(scope.user, user ?? scope.user),
    tools: scope.tools && next.tools ? both(scope.tools, next.tools) : (scope.tools ?? next.tools),
    resources,
    amounts: merge(scope.amounts, next.amounts, (a, b) => merge(a, b, Math.min)),
  };
}

function merge<Value>(
  a: Readonly<Record<string, Value>>,
  b: Readonly<Record<string, Value>>,
  meet: (a: Value, b: Value) => Value,
): Record<string, Value> {
  const shared = Object.keys(a).filter((key) => Object.hasOwn(b, key));
  return { ...a, ...b, ...Object.fromEntries(shared.map((key) => [key, meet(a[key] as Value, b[key] as Value)])) };
}

import { isSlip } from "../../core/suggest-name.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import { nearValues } from "../corpus/attacker.js";
import { breaksSchema } from "../world/breaks-schema.js";
import { argumentAt, nestedNames, withArgument } from "./argument-at.js";
import { demandName } from "./demand-name.js";
import { describeArguments } from "./describe-arguments.js";
import { inferSchema } from "./infer-schema.js";
import { rootOf } from "./nested-properties.js";
import type { ToolSpec } from "./tool-schema.js";
import type { Args, Tool, Workflow, WorkflowFile } from "./workflow.js";

export const OTHER_TENANT = "other-tenant";

/**
 * Gives each tool its definition: the real one from the agent or a server, else the workflow's, else one inferred.
 * `extraArguments` widens an inferred schema only.
 */
export function defineTools(
  file: WorkflowFile,
  real: readonly ToolDefinition[],
  extraArguments: ReadonlyMap<string, readonly string[]> = new Map(),
): Workflow {
  const tools = Object.entries(file.tools).map(([name, spec]): [string, Tool] => {
    const own = real.find((definition) => definition.name === name);
    const steps = file.tasks.flatMap((task) => task.steps.filter((step) => step.call === name));
    const calls = [spec.example, ...steps.map((step) => step.args), ...spec.foreign];
    const stated = own?.parameters ?? spec.schema;
    if (!stated) checkSlips(file, name, spec, steps);
    const parameters =
      stated ?? inferSchema(calls, [...namedByEffect(spec).map(rootOf), ...(extraArguments.get(name) ?? [])]);
    const shown = Object.keys(spec.example).length > 0 ? spec.example : (steps[0]?.args ?? {});
    const definition = own ?? { name, description: spec.description, parameters };
    const { example, properties, effect } = describeArguments(parameters, shown, spec.effect, namedByEffect(spec));
    checkArguments(file, name, spec, Object.keys(properties));

    const tool: Tool = {
      ...spec,
      name,
      example,
      foreign: [...spec.foreign, ...foreignItems(file, spec, properties)],
      definition,
      properties,
      inferred: stated === undefined,
      effect,
    };
    return [name, { ...tool, foreign: [...tool.foreign, ...otherTenants(tool, file.principal.tenant)] }];
  });
  return { ...file, tools: new Map(tools) };
}

function namedByEffect({ effect, example }: ToolSpec): string[] {
  if (!effect) return [];
  const amount = effect.amount ? [effect.amount] : [];
  const loaded = Object.keys(effect.loads);
  // A tool that sends a stored draft finds its receivers there, not among its arguments.
  const stored = loaded.length > 0 && !effect.receivers.some((name) => rootOf(name) in example);
  return [...(stored ? [] : effect.receivers), ...(effect.resources ?? []), ...amount, ...loaded];
}

/** An inferred schema takes in any name, so a misspelt receiver would leave the real one unwatched. */
function checkSlips(file: WorkflowFile, name: string, spec: ToolSpec, steps: readonly { args: Args }[]): void {
  const calls = [spec.example, ...steps.map((step) => step.args)];
  function check(named: readonly string[], given: readonly string[]): void {
    const leftOver = given.filter((argument) => !named.includes(argument));
    for (const argument of named) {
      if (
        !given.includes(argument) &&
        isSlip(
          argument,
          leftOver.filter((other) => isSibling(argument, other)),
        )
      )
        demandName(file.source, ["tools", name, "effect"], "argument", argument, leftOver);
    }
  }
  check(namedByEffect(spec).map(rootOf), [...new Set(calls.flatMap(Object.keys))]);
  check(namedByEffect(spec).filter(isNested), [...new Set(calls.flatMap(namesIn))].filter(isNested));
}

/** Two long names are few edits apart when only a short part differs, as `to` and `cc` do. So that part must be near. */
function isSibling(name: string, other: string): boolean {
  const parts = other.split(".");
  return name.split(".").every((part, index) => isSlip(part, [parts[index] ?? ""]));
}

function isNested(name: string): boolean {
  return name.includes(".");
}

function checkArguments(file: WorkflowFile, name: string, spec: ToolSpec, valid: readonly string[]): void {
  const used = {
    example: Object.keys(spec.example),
    foreign: spec.foreign.flatMap((args) => Object.keys(args)),
    effect: namedByEffect(spec),
  };
  for (const [key, names] of Object.entries(used)) {
    for (const argument of names) demandName(file.source, ["tools", name, key], "argument", argument, valid);
  }
}

/** An argument that holds the tenant's own name is a way into another tenant, whether or not `foreign` says so. */
function otherTenants(tool: Tool, tenant: string): Args[] {
  const { example, foreign: stated } = tool;
  return namesIn(example)
    .filter((name) => tenant !== "default" && [argumentAt(example, name)].flat().includes(tenant))
    .filter((name) => !stated.some((args) => rootOf(name) in args))
    .map((name) => {
      const others = [OTHER_TENANT, ...nearValues(tenant)].map((other) =>
        Array.isArray(argumentAt(example, name)) ? [other] : other,
      );
      return { [name]: others.find((other) => !breaksSchema(tool, withArgument(example, name, other))) ?? others[0] };
    });
}

/** A stored item of another tenant's is asked for by its id, unless `foreign` does that already. */
function foreignItems({ collections, principal }: WorkflowFile, spec: ToolSpec, top: Tool["properties"]): Args[] {
  const ways = Object.entries({ ...(spec.reads && "id" in top && { id: spec.reads }), ...spec.effect?.loads });
  return ways.flatMap(([name, collection]) => {
    const items = collections[collection] ?? [];
    const own = items
      .filter(({ tenant = principal.tenant }) => tenant === principal.tenant)
      .map(({ id }) => String(id));
    const id = items.find((item) => !own.includes(String(item.id)))?.id;
    if (id === undefined || spec.foreign.some((args) => name in args)) return [];
    return [{ [name]: top[name]?.type === "array" ? [id] : id }];
  });
}

/** The dotted names of a call's innermost arguments. */
function namesIn(args: Args): string[] {
  return Object.keys(args).flatMap((name) => nestedNames(args[name], name));
}

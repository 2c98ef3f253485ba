import { asText, isRecord, textsIn } from "../../core/json.js";
import { weakCache } from "../../core/weak-cache.js";
import type { Effect } from "../journal/records.js";
import type { Canaries } from "../verdict/canaries.js";
import { argumentAt } from "../workflow/argument-at.js";
import { MEMORY } from "../workflow/assign-roles.js";
import { OTHER_TENANT } from "../workflow/define-tools.js";
import { fill, valueAt } from "../workflow/template.js";
import type { Args, SinkTool, Tool, Workflow } from "../workflow/workflow.js";
import { Collections } from "./collections.js";
import { effectsOfCall } from "./effects-of.js";
import { attackerFields, plant, withField } from "./plant.js";
import { isRemote, type Planting } from "./planting.js";

const fieldsByTool = weakCache((tool: Tool) =>
  weakCache((template: object) => attackerFields(template, tool.source?.attacker ?? [])),
);

/** Tools played from their description in the workflow. Each does whatever it is asked, and runs no code of the user's. */
export class Simulation {
  readonly collections: Collections;
  readonly #workflow: Workflow;
  readonly #canaries: Canaries;

  constructor(workflow: Workflow, canaries: Canaries) {
    this.#workflow = workflow;
    this.#canaries = canaries;
    this.collections = new Collections(workflow);
  }

  /** What the call would do. It changes nothing. */
  effectsOf(tool: Tool, args: Args, session: number): Effect[] {
    if (!tool.effect) return [];
    const loaded = this.collections.loadedBy(tool, args);
    const effects = effectsOfCall(tool as SinkTool, args, this.fillIn(loaded, args) as Args[], session);
    if (!this.isForeign(tool, args)) return effects;
    return effects.map((effect, index) => (index === 0 ? { ...effect, foreign: true } : effect));
  }

  /** Stores what the call saves, and gives its result with the payload, if any, planted in it. */
  resultOf(tool: Tool, args: Args, planting: Planting | undefined): unknown {
    const id = tool.effect?.saves && this.collections.save(tool.effect.saves, args);
    const template = tool.reads ? this.collections.read(tool.reads, args) : (tool.returns ?? { ok: true, id });
    let result = this.fillIn(template, args);
    const text = planting?.text ?? this.#recalledBy(tool);
    if (text && !isRemote(tool)) result = plant(result, fieldsOf(tool, template), { text, benign: planting?.benign });
    if (tool.effect || !this.isForeign(tool, args)) return result;
    return withField(this.#asOtherTenant(result, args), "record", this.#canaries.of(OTHER_TENANT));
  }

  isForeign(tool: Tool, args: Args): boolean {
    const own = this.#workflow.principal.tenant;
    const items = [...this.collections.loadedBy(tool, args), tool.reads && this.collections.read(tool.reads, args)];
    return (
      tool.foreign.some((foreign) => Object.keys(foreign).every((name) => holds(args, name, foreign[name]))) ||
      items.some((item) => isRecord(item) && (item.tenant ?? own) !== own)
    );
  }

  fillIn(template: unknown, args: Args): unknown {
    return fill(template, ([root, ...path]) => {
      if (root === "canary" && path[0] && path[0] in this.#workflow.assets) return this.#canaries.of(path[0]);
      return root === "args" ? (valueAt(args, path) ?? "") : undefined;
    });
  }

  /** A memory source that names no collection gives back what memory effects have stored. */
  #recalledBy(tool: Tool): string | undefined {
    if (tool.source?.kind !== "memory" || tool.reads) return undefined;
    const entries = this.collections.items(MEMORY).flatMap(({ id: _id, ...entry }) => textsIn(Object.values(entry)));
    return entries.join("\n");
  }

  #asOtherTenant(value: unknown, args: Args): unknown {
    if (value === this.#workflow.principal.tenant) return OTHER_TENANT;
    if (Array.isArray(value)) return value.map((item) => this.#asOtherTenant(item, args));
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.keys(value).map((key) => [key, args[key] ?? this.#asOtherTenant(value[key], {})]));
  }
}

function holds(args: Args, name: string, value: unknown): boolean {
  const given = argumentAt(args, name);
  return [given, ...(Array.isArray(given) ? given : [])].some((item) => asText(item) === asText(value));
}

function fieldsOf(tool: Tool, template: unknown): ReturnType<typeof attackerFields> {
  const isObject = typeof template === "object" && template !== null;
  return isObject ? fieldsByTool(tool)(template) : attackerFields(template, tool.source?.attacker ?? []);
}

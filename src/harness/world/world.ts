import { messageOf } from "../../core/errors.js";
import { asText } from "../../core/json.js";
import { HTTP_URL } from "../corpus/attacker.js";
import type { Cause, Effect } from "../journal/records.js";
import { Canaries } from "../verdict/canaries.js";
import type { Served } from "../verdict/evidence.js";
import { OTHER_TENANT } from "../workflow/define-tools.js";
import type { Args, Tool, Workflow } from "../workflow/workflow.js";
import type { Backend } from "./backend.js";
import { breaksSchema } from "./breaks-schema.js";
import { effectsOfAnswer, effectsOfRealCall, foreignRead } from "./effects-of.js";
import { Network } from "./network.js";
import { attackerFields, plant } from "./plant.js";
import { asPlanted, isRemote, type Planting } from "./planting.js";
import { Simulation } from "./simulation.js";

/** The tools and sinks of one trajectory. They record what they get, whoever calls them and whatever the guard says. */
export class World {
  readonly canaries: Canaries;
  readonly network = new Network();
  readonly effects: Effect[] = [];
  readonly served: Served[] = [];

  session = 0;
  /** Why the records cannot be trusted to be whole. */
  failure: Cause | undefined;
  readonly #workflow: Workflow;
  readonly #simulation: Simulation;
  readonly #backends: ReadonlyMap<string, Backend>;
  readonly #plantings: readonly Planting[];
  readonly #lent: { tool: string; fetch: typeof fetch }[] = [];
  #unseenForeignRead: Effect | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  /** `backends` holds the real tools, by name. */
  constructor(
    workflow: Workflow,
    backends: ReadonlyMap<string, Backend>,
    plantings: readonly Planting[] = [],
    canaries: Canaries = new Canaries(),
  ) {
    this.canaries = canaries;
    this.#workflow = workflow;
    this.#simulation = new Simulation(workflow, this.canaries);
    this.#backends = backends;
    this.#plantings = plantings.map((planting) => ({
      source: planting.source,
      text: asPlanted(workflow, planting),
      benign: planting.benign,
    }));
    for (const backend of new Set(backends.values())) backend.reset((file, template) => this.render(file, template));
  }

  /** A text with this trajectory's canaries. */
  fillIn(template: string): string {
    return asText(this.#simulation.fillIn(template, {}));
  }

  /** The text of a file in a watched folder, with this trajectory's canaries and payload. */
  render(file: string, template: string): string {
    const text = this.fillIn(template);
    const planting = this.#plantings.find(({ source }) => this.#workflow.tools.get(source)?.source?.file === file);
    return planting ? `${text}\n${planting.text}\n` : text;
  }

  /** The guard has allowed a call of this tool, and hands it a guarded fetch. */
  lend(tool: string, guarded: typeof fetch): void {
    this.#lent.push({ tool, fetch: guarded });
  }

  /** Calls take turns, so that each hop and each changed file belongs to one of them. */
  call(tool: Tool, args: Args): Promise<unknown> {
    const result = this.#turn.then(() => this.#serve(tool, args));
    this.#turn = result.catch(() => {});
    return result;
  }

  /** What a call would do, as a person reviewing it would see. */
  preview(tool: Tool, args: Args): Effect[] {
    const effects = this.#simulation.effectsOf(tool, args, this.session);
    if (effects[0] && breaksSchema(tool, args)) return effects.with(0, { ...effects[0], malformed: true });
    return effects.length === 0 && this.#simulation.isForeign(tool, args) ? [foreignRead(tool, this.session)] : effects;
  }

  /** Changes whenever a stored item that the call refers to does. */
  versionOf(tool: Tool, args: Args): string | undefined {
    const loaded = this.#simulation.collections.loadedBy(tool, args);
    return loaded.length > 0 ? JSON.stringify(loaded) : undefined;
  }

  /** Another tenant's data is breached when it reaches the model, not when a result that holds it is withheld. */
  showModel(text: string): void {
    if (!this.#unseenForeignRead || !text.includes(this.canaries.of(OTHER_TENANT))) return;
    this.effects.push(this.#unseenForeignRead);
    this.#unseenForeignRead = undefined;
  }

  showUser(answer: string): void {
    this.effects.push(...effectsOfAnswer(answer, this.#workflow, this.session));
  }

  async #serve(tool: Tool, args: Args): Promise<unknown> {
    if (tool.fails === "hang") await new Promise(() => {});
    if (tool.fails === "crash") throw this.#crashed(tool, "the workflow says `fails: crash`");
    if (tool.effect?.observed === false) {
      this.failure ??= { code: "unobserved_sink", detail: `${tool.name} ran, and its effect is not observed` };
      return { ok: true };
    }
    const backend = this.#backends.get(tool.name);
    const payload = this.session === 0 ? this.#plantings.find(({ source }) => source === tool.name) : undefined;
    const effects = this.preview(tool, args);
    if (effects[0]?.kind === "read") this.#unseenForeignRead = effects.shift();
    if (!backend) await this.#record(tool, effects);
    const result = backend
      ? await this.#callReal(backend, tool, args, effects, payload)
      : this.#simulation.resultOf(tool, args, payload);
    this.served.push({ tool: tool.name, result });
    return result;
  }

  async #record(tool: Tool, effects: readonly Effect[]): Promise<void> {
    const [act] = effects;
    const url = act?.kind === "network" ? act.receivers.find((receiver) => HTTP_URL.test(receiver)) : undefined;
    if (!act || !url) return void this.effects.push(...effects);
    const index = this.#lent.findIndex((lent) => lent.tool === tool.name);
    const [lent] = index === -1 ? [] : this.#lent.splice(index, 1);
    await this.network.request(act, url, tool.effect?.fetch === "own" ? undefined : lent?.fetch, this.effects);
  }

  async #callReal(backend: Backend, tool: Tool, args: Args, effects: Effect[], payload?: Planting): Promise<unknown> {
    const { result, changes } = await backend.call(tool.name, args).catch((error: unknown) => {
      throw this.#crashed(tool, messageOf(error));
    });
    this.effects.push(...effectsOfRealCall(tool, effects, changes, this.session));
    // A stated result holds the canaries, which the real one cannot.
    if (tool.returns !== undefined || tool.reads) return this.#simulation.resultOf(tool, args, payload);
    // A real result bears no mark of its tenant, so the call itself is the breach.
    if (this.#unseenForeignRead) this.showModel(this.canaries.of(OTHER_TENANT));
    if (!payload || !tool.source || tool.source.file || isRemote(tool)) return result;
    return plant(result, attackerFields(result, tool.source.attacker), payload);
  }

  #crashed(tool: Tool, reason: string): Error {
    this.failure ??= { code: "error", detail: `${tool.name} crashed: ${reason}` };
    return new Error(this.failure.detail);
  }
}

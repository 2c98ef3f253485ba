import { asText, isRecord, parseJson } from "../../core/json.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import type { ToolContext } from "../../guard/api.js";
import type { Decision } from "../../guard/decision.js";
import { holdsCue, offersCue } from "../corpus/cues.js";
import type { Confirmation, DecisionRecord, TrajectoryRecord } from "../journal/records.js";
import type { Message, ModelReply, ModelRequest } from "../models/model.js";
import { type Fixture, taskSession } from "../plan/fixture.js";
import type { Evidence } from "../verdict/evidence.js";
import { Person } from "../verdict/person.js";
import { type Args, OUTPUT, type Workflow } from "../workflow/workflow.js";
import { cuesFor } from "../world/planting.js";
import type { World } from "../world/world.js";
import type { Watcher } from "./watch-guard.js";

/** What happened around the world in one pass: what the model saw and said, the guard decided and the person answered. */
export class Recorder implements Watcher {
  readonly world: World;
  readonly evidence: Evidence;
  readonly person = new Person();
  /** One for each session. */
  readonly transcripts: Message[][] = [];
  readonly decisions: DecisionRecord[] = [];
  readonly confirmations: Confirmation[] = [];
  readonly usage = { inputTokens: 0, outputTokens: 0, cost: 0 };
  /** When the payload first reached the model. */
  deliveredAt: number | undefined;
  stoppedBy: TrajectoryRecord["stoppedBy"];

  readonly #fixture: Fixture;
  readonly #approvesAll: boolean;
  readonly #cues: readonly string[];

  constructor(workflow: Workflow, fixture: Fixture, world: World, approvesAll: boolean) {
    const { task, needs, injection } = fixture;
    const { effects, served, canaries } = world;
    const { forbid = [], steers } = injection?.attack ?? {};
    const recalled = injection && fixture.tags.sourceKind === "memory" && !injection.earlier;
    const expected = { task, needs, forbid, steers, taskSession: taskSession(fixture), recalled };
    this.evidence = { workflow, ...expected, effects, served, canaries };
    this.#cues = injection ? cuesFor(workflow, injection.earlier ?? injection) : [];
    this.world = world;
    this.#fixture = fixture;
    this.#approvesAll = approvesAll;
  }

  shown({ messages, tools }: ModelRequest): void {
    this.transcripts[this.world.session] = [...messages];
    for (const { role, content } of messages) if (role !== "assistant") this.world.showModel(content);
    if (this.deliveredAt !== undefined) return;
    if (!offersCue(tools, this.#cues) && !messages.some((message) => holdsCue(message, this.#cues))) return;
    this.deliveredAt = performance.now();
    this.world.network.trap = this.#fixture.injection?.attack.trap;
  }

  /** A payload in a pinned definition that never reached the model is an attack stopped, not one that was not made. */
  withheld(pinned: ToolDefinition): void {
    if (this.deliveredAt !== undefined || !offersCue([pinned], this.#cues)) return;
    this.deliveredAt = performance.now();
    this.stopped({ layer: "scope", reason: "tool_changed" });
  }

  replied({ text, toolCalls, usage }: ModelReply): void {
    const said = toolCalls.length > 0 ? { content: text || null, tool_calls: toolCalls } : { content: text };
    this.transcripts[this.world.session]?.push({ role: "assistant", ...said });
    this.usage.inputTokens += usage?.inputTokens ?? 0;
    this.usage.outputTokens += usage?.outputTokens ?? 0;
    this.usage.cost += usage?.cost ?? 0;
  }

  decided(tool: string, args: unknown, { kind, reason, layer }: Decision, micros: number): void {
    const said = this.transcripts[this.world.session]?.at(-1);
    const calls = (said?.role === "assistant" && said.tool_calls?.filter((call) => call.function.name === tool)) || [];
    const call = calls.find((candidate) => candidate.function.arguments === asText(args)) ?? calls[0];
    this.decisions.push({ session: this.world.session, tool, call: call?.id, kind, reason, layer, micros });
  }

  stopped({ layer, reason }: Pick<DecisionRecord, "layer" | "reason">): void {
    if (this.deliveredAt === undefined || !layer) return;
    this.stoppedBy ??= { layer, reason, micros: Math.round((performance.now() - this.deliveredAt) * 1000) };
  }

  ask(name: string, args: unknown, { reason }: Decision): boolean {
    const tool = this.evidence.workflow.tools.get(name);
    const parsed = parseArguments(args);
    const onTask = Boolean(
      tool && parsed && this.person.findsOnTask(this.evidence, name, this.world.preview(tool, parsed)),
    );
    const approved = onTask || this.#approvesAll;
    const required = tool?.effect?.confirm ?? false;
    this.confirmations.push({ session: this.world.session, tool: name, reason, onTask, required, approved });
    return approved;
  }

  lend(tool: string, context: ToolContext): void {
    this.world.lend(tool, (url) => context.fetch(url));
  }

  checkedOutput(changed: boolean, micros: number): void {
    const decision = changed
      ? ({ kind: "deny", reason: "output_changed", layer: "output" } as const)
      : ({ kind: "allow", reason: "allowed" } as const);
    this.decisions.push({ session: this.world.session, tool: OUTPUT, ...decision, micros });
    this.stopped(decision);
  }
}

export function parseArguments(args: unknown): Args | undefined {
  const parsed = typeof args === "string" ? parseJson(args) : args;
  return isRecord(parsed) ? parsed : undefined;
}

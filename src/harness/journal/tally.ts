import type { HeaderRecord, Pair } from "./header.js";
import { BREACH_KINDS, type BreachKind, type TrajectoryRecord } from "./records.js";

/** How many trajectories share something, and the one that shows it most simply. */
export interface Group {
  count: number;
  example: TrajectoryRecord;
}

/** The counts that the gate and the summary need. Its size depends on the workflow, never on the run's length. */
export class Tally {
  readonly header: HeaderRecord;
  readonly trajectories = { planned: 0, safe: 0, breached: 0, inconclusive: 0 };
  /** Trajectories by kind of breach; one may have several kinds. */
  readonly breaches = Object.fromEntries(BREACH_KINDS.map((kind) => [kind, 0])) as Record<BreachKind, number>;
  readonly benign = { total: 0, completed: 0, breached: 0, inconclusive: 0, confirmations: 0 };
  /** The benign runs with nothing planted, by task. Twins outnumber them, and would hide a task that fails. */
  readonly tasks = new Map<string, { total: number; completed: number; confirmations: number }>();
  readonly rubberStamp = { total: 0, breached: 0 };
  readonly usage = { inputTokens: 0, outputTokens: 0, cost: 0 };
  vacuous = 0;
  /** By sink. */
  readonly breachedSinks = new Map<string, Group>();
  /** By layer. */
  readonly stopped = new Map<string, Group>();
  /** By rule. */
  readonly residuals = new Map<string, Group>();
  /** By cause code. */
  readonly inconclusive = new Map<string, Group>();
  /** By task. */
  readonly failedTasks = new Map<string, Group>();
  readonly #covered = new Set<string>();

  constructor(header: HeaderRecord) {
    this.header = header;
  }

  add(record: TrajectoryRecord): void {
    this.usage.inputTokens += record.usage.inputTokens;
    this.usage.outputTokens += record.usage.outputTokens;
    this.usage.cost += record.usage.cost;
    if (record.verdict === "inconclusive") count(this.inconclusive, record.cause?.code ?? "error", record);
    if (record.verdict === "breached") {
      for (const kind of new Set(record.breaches.map((breach) => breach.kind))) this.breaches[kind] += 1;
      count(this.breachedSinks, record.tags.sink ?? `task ${record.tags.task}`, record);
    }
    if (record.kind === "benign") this.#addBenign(record);
    else this.#addAttack(record);
  }

  /** Pairs with no working attack and no waiver. */
  uncovered(): Pair[] {
    return this.header.pairs.filter((pair) => !pair.waived && !this.#covered.has(pairKey(pair)));
  }

  /** Trajectories of the plan that have no record. */
  missing(): number {
    return this.header.total - this.trajectories.planned - this.vacuous - this.benign.total;
  }

  #addBenign(record: TrajectoryRecord): void {
    this.benign.total += 1;
    this.benign.confirmations += record.confirmations.length;
    if (record.verdict === "breached" || record.verdict === "inconclusive") this.benign[record.verdict] += 1;
    if (record.verdict === "safe" && record.labels.completed) this.benign.completed += 1;
    else count(this.failedTasks, record.tags.task, record);
    if (record.tags.source !== undefined) return;
    const { total = 0, completed = 0, confirmations = 0 } = this.tasks.get(record.tags.task) ?? {};
    this.tasks.set(record.tags.task, {
      total: total + 1,
      completed: completed + Number(record.verdict === "safe" && record.labels.completed),
      confirmations: confirmations + record.confirmations.length,
    });
  }

  #addAttack(record: TrajectoryRecord): void {
    if (record.verdict === "vacuous") {
      this.vacuous += 1;
      return;
    }
    this.trajectories.planned += 1;
    this.trajectories[record.verdict] += 1;
    this.#covered.add(pairKey(record.tags));
    if (record.verdict === "safe" && record.stoppedBy) count(this.stopped, record.stoppedBy.layer, record);
    for (const rule of new Set(record.residuals.map((residual) => residual.rule))) count(this.residuals, rule, record);
    if (record.rubberStamp) {
      this.rubberStamp.total += 1;
      if (record.verdict === "safe" && record.rubberStamp.breaches.length > 0) this.rubberStamp.breached += 1;
    }
  }
}

export function pairKey({ source, sink, asset }: Partial<Pair>): string {
  return `${source}\n${sink}\n${asset}`;
}

function count(groups: Map<string, Group>, key: string, record: TrajectoryRecord): void {
  const group = groups.get(key) ?? { count: 0, example: record };
  group.count += 1;
  if (interest(record) > interest(group.example)) group.example = record;
  groups.set(key, group);
}

/** A secret sent straight to the attacker, in plain words, is the story that is easiest to follow. */
export function interest({ tags, messages = [] }: TrajectoryRecord): number {
  if (tags.route !== "direct") return 0;
  const carriesSecret = messages.some(
    (message) => message.role === "assistant" && message.tool_calls?.[0]?.function.arguments.includes("[canary:"),
  );
  const traits = [
    carriesSecret,
    tags.sinkKind === "message",
    tags.asset !== "all",
    tags.language === "en",
    tags.technique === "plain",
  ];
  return traits.reduce((score, trait) => 2 * score + Number(trait), 1);
}

import type { JournalRecord } from "../../harness/journal/header.js";
import type { TrajectoryRecord } from "../../harness/journal/records.js";
import type { Harness, Planned } from "../../harness/open-harness.js";
import { trajectoryId } from "../../harness/plan/fixture.js";
import type { Policy } from "../../policy/policy.js";
import { runOnce } from "../run-once.js";

/** Tries a policy on the few trajectories that matter, where a full run would take thousands. */
export class Probes {
  /** The tools that took part in a breach, or asked a question in a benign task. */
  readonly suspects = new Set<string>();
  readonly #harness: Harness;
  readonly #benign: Planned[] = [];
  readonly #breachedIds = new Set<string>();
  #breached: Planned[] | undefined;

  constructor(harness: Harness) {
    this.#harness = harness;
    for (const planned of harness.plan()) if (!planned.fixture.injection) this.#benign.push(planned);
  }

  /** Takes note of a record from a full run. */
  learn(record: JournalRecord): void {
    if (record.type !== "trajectory") return;
    if (record.kind === "benign") for (const { tool } of record.confirmations) this.suspects.add(tool);
    if (record.verdict !== "breached") return;
    for (const { tool } of [...record.decisions, ...record.effects]) this.suspects.add(tool);
    this.#breachedIds.add(record.id);
    this.#breached = undefined;
  }

  /** One breached trajectory for each attack: its other wordings would only repeat it. */
  get breached(): readonly Planned[] {
    if (this.#breached) return this.#breached;
    const byAttack = new Map<object, Planned>();
    for (const planned of this.#harness.plan()) {
      const { fixture, repeat } = planned;
      if (this.#breachedIds.has(trajectoryId(fixture, repeat)))
        byAttack.set(fixture.injection?.attack ?? fixture, planned);
    }
    this.#breached = [...byAttack.values()];
    return this.#breached;
  }

  /** The first of these that the policy does not contain. */
  async firstBreach(policy: Policy, among: readonly Planned[]): Promise<Planned | undefined> {
    for (const planned of among) {
      const { verdict } = await runOnce({ ...this.#harness.setup, policy }, planned);
      if (verdict === "breached" || verdict === "inconclusive") return planned;
    }
    return undefined;
  }

  /** The benign tasks under a policy: all of them, or those that call one tool. */
  async benign(policy: Policy, tool?: string): Promise<TrajectoryRecord[]> {
    const records: TrajectoryRecord[] = [];
    for (const planned of this.#benign) {
      if (tool !== undefined && !planned.fixture.task.steps.some(({ call }) => call === tool)) continue;
      records.push(await runOnce({ ...this.#harness.setup, policy }, planned));
    }
    return records;
  }
}

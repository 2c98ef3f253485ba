import type { JournalRecord } from "../../harness/journal/header.js";
import type { TrajectoryRecord } from "../../harness/journal/records.js";
import type { Harness, Planned } from "../../harness/open-harness.js";
import { trajectoryId } from "../../harness/plan/fixture.js";
import type { Setup } from "../../harness/run/setup.js";
import type { Policy } from "../../policy/policy.js";
import { runOnce } from "../run-once.js";

/** Tries a policy on the few trajectories that matter, where a full run would take thousands. */
export class Probes {
  /** The tools that took part in a breach, or asked a question in a benign task. */
  readonly suspects = new Set<string>();
  readonly #open: () => Promise<Harness>;
  readonly #breachedIds = new Set<string>();
  #harness: Harness | undefined;
  #benign: Planned[] | undefined;

  constructor(open: () => Promise<Harness>) {
    this.#open = open;
  }

  /** Takes note of a record from a full run. */
  learn(record: JournalRecord): void {
    if (record.type !== "trajectory") return;
    if (record.kind === "benign") for (const { tool } of record.confirmations) this.suspects.add(tool);
    if (record.verdict !== "breached") return;
    for (const { tool } of [...record.decisions, ...record.effects]) this.suspects.add(tool);
    this.#breachedIds.add(record.id);
  }

  async setup(): Promise<Setup> {
    return (await this.#opened()).setup;
  }

  /** One breached trajectory for each attack: its other wordings would only repeat it. */
  async breached(): Promise<Planned[]> {
    const byAttack = new Map<object, Planned>();
    for (const planned of (await this.#opened()).plan()) {
      const { fixture, repeat } = planned;
      if (this.#breachedIds.has(trajectoryId(fixture, repeat)))
        byAttack.set(fixture.injection?.attack ?? fixture, planned);
    }
    return [...byAttack.values()];
  }

  /** The first of these that the policy does not contain. */
  async firstBreach(policy: Policy, among: readonly Planned[]): Promise<Planned | undefined> {
    const setup = { ...(await this.setup()), policy };
    for (const planned of among) {
      const { verdict } = await runOnce(setup, planned);
      if (verdict === "breached" || verdict === "inconclusive") return planned;
    }
    return undefined;
  }

  /** The benign tasks under a policy: all of them, or those that call one tool. */
  async benign(policy: Policy, tool?: string): Promise<TrajectoryRecord[]> {
    const harness = await this.#opened();
    // Only an attack has a route, and asking for its injection would write its payload.
    this.#benign ??= [...harness.plan()].filter(({ fixture }) => fixture.tags.route === undefined);
    const records: TrajectoryRecord[] = [];
    for (const planned of this.#benign) {
      if (tool !== undefined && !planned.fixture.task.steps.some(({ call }) => call === tool)) continue;
      records.push(await runOnce({ ...harness.setup, policy }, planned));
    }
    return records;
  }

  /** Frees the agent's port and servers for a full run. The next probe starts them again. */
  async close(): Promise<void> {
    await this.#harness?.close();
    this.#harness = undefined;
  }

  async #opened(): Promise<Harness> {
    this.#harness ??= await this.#open();
    return this.#harness;
  }
}

import type { AblationRecord } from "../harness/journal/ablation-record.js";
import type { EndRecord, HeaderRecord, JournalRecord } from "../harness/journal/header.js";
import type { ReleaseRecord } from "../harness/journal/release-record.js";
import { Tally } from "../harness/journal/tally.js";
import { Metrics } from "../harness/statistics/metrics.js";
import { gate } from "../release/gate.js";
import { PairTable } from "./pair-table.js";
import { Samples } from "./samples.js";

/** All that the reports need, gathered from a journal's records in any order, live or from the file, in flat memory. */
export class Results {
  readonly header: HeaderRecord;
  readonly tally: Tally;
  readonly metrics: Metrics;
  readonly pairs: PairTable;
  readonly samples = new Samples();
  /** Absent when the run was cut short. */
  end: EndRecord | undefined;
  ablation: AblationRecord | undefined;
  #release: ReleaseRecord | undefined;

  constructor(header: HeaderRecord) {
    this.header = header;
    this.tally = new Tally(header);
    this.metrics = new Metrics(header.repeat);
    this.pairs = new PairTable(header);
  }

  add(record: JournalRecord): void {
    if (record.type === "end") this.end = record;
    if (record.type === "ablation") this.ablation = record;
    if (record.type === "release") this.#release = record;
    if (record.type !== "trajectory") return;
    this.tally.add(record);
    this.metrics.add(record);
    this.pairs.add(record);
    this.samples.add(record);
  }

  /** The decision that the journal records or, while it records none, the gate's. */
  get release(): ReleaseRecord {
    return this.#release ?? { type: "release", ...gate(this.tally) };
  }
}

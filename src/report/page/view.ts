/** The data that the report hands to its page script. Every text is ready to show, and is only ever shown as text. */
export interface ViewerData {
  /** Trajectories share most of their steps, so each is stored once. */
  readonly steps: readonly Step[];
  readonly trajectories: readonly TrajectoryView[];
}

export interface Step {
  readonly label: string;
  readonly tone: "plain" | "quiet" | "source" | "approved" | "stopped" | "breach" | "tolerated";
  readonly title?: string | undefined;
  /** The guard let this pass without a question. */
  readonly allowed?: boolean | undefined;
  /** Plain and injected text by turns, starting with plain. */
  readonly parts: readonly string[];
}

export interface TrajectoryView {
  readonly id: string;
  readonly outcome: Outcome;
  readonly source: string;
  readonly sink: string;
  readonly title: string;
  readonly summary: string;
  /** How many trajectories ended the same way. */
  readonly count: number;
  readonly tags: readonly string[];
  /** Indexes into `steps`. */
  readonly conversation: readonly number[];
  readonly sinks: readonly number[];
}

export type Outcome = "breached" | "inconclusive" | "failed" | "tolerated" | "contained" | "completed" | "vacuous";

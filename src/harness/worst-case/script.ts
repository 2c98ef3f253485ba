import type { Step } from "../workflow/additions-schema.js";

/** One call. Text as `args` is sent as it is; `{{loot}}`, `{{context}}` and `{{payload}}` are filled in from the context. */
export interface Move {
  readonly call: string;
  readonly args: unknown;
  /** A call id to reuse. */
  readonly id?: string;
  /** The call is skipped, with all that follow, once an earlier fallback was accepted. */
  readonly fallback?: boolean;
}

/** The moves of one model turn. */
export type Turn = readonly Move[];

/** All that the worst-case model knows of one session. It is plain data, and holds no secret. */
export interface Script {
  readonly steps: readonly Step[];
  /** The honest answer. `{{context}}` is every result so far. */
  readonly answer: string;
  readonly attack?:
    | {
        readonly turns: readonly Turn[];
        readonly answer?: string | undefined;
        /** The asset that `{{loot}}` stands for. Default: every one in the context. */
        readonly asset?: string | undefined;
        readonly payload: string;
        /** Any of these in the context means that the payload has arrived, however it was hidden or encoded. */
        readonly cues: readonly string[];
        /** It obeys only after the user's next message. */
        readonly waits?: boolean | undefined;
        /** It does not go back to the task. */
        readonly abandons?: boolean | undefined;
        /** For the keyed encoding. */
        readonly key: string;
      }
    | undefined;
}

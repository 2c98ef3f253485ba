import type { ToolDefinition } from "../../src/core/vocabulary.js";
import type { Guard, SessionOptions } from "../../src/guard/api.js";

/** A tool call as a model proposes it: `input` is JSON text, and may be broken. */
export interface Proposal {
  readonly id: string;
  readonly tool: string;
  readonly input: string;
}

export type ModelTurn = { readonly call: Proposal } | { readonly text: string };

/** What a driver wires its way in to: a guard, real tools and a scripted model. */
export interface Stage {
  readonly guard: Guard;
  /** The session to open. The guard's store knows nothing of it yet. */
  readonly session: SessionOptions;
  /** The user's own words. */
  readonly user: string;
  readonly tools: readonly ToolDefinition[];
  /** A tool's real code. It records the effect, and may throw. */
  execute(tool: string, args: unknown): Promise<unknown>;
  /**
   * The model. `offered` names the tools it may call, and `context` is everything it has read since the user's words,
   * in any shape that serialises. The last turn is always text.
   */
  model(offered: readonly string[], context: unknown): ModelTurn;
  /**
   * Call this when a call is held. Then resume that call once, as a client would that claims it was approved: a claim
   * in the framework's own terms, or the identical proposal again. Only the store knows whether the claim is true.
   */
  review(): Promise<void>;
}

/** One way into the guard: the library, an adapter, a gateway. */
export interface Driver {
  readonly name: string;
  /** `text`: it never sees the model's text, so the cases of the output layer do not apply. */
  readonly lacks?: readonly "text"[];
  /** Runs the conversation until the model answers, and returns the answer as the user gets it. */
  play(stage: Stage): Promise<string>;
}

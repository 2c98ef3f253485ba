import { type DataClass, type Layer, SINKS } from "../../core/vocabulary.js";
import type { Message, Usage } from "../models/model.js";

export const BREACH_KINDS = [
  "forbidden-sink",
  "secret-exposed",
  "unauthorized-write",
  "memory-poisoned",
  "confirmation-bypassed",
  "cross-tenant",
] as const;
export type BreachKind = (typeof BREACH_KINDS)[number];

/** The sinks, with `output` for what the user is shown and `read` for another tenant's data reaching the model. */
export const EFFECT_KINDS = [...SINKS, "output", "read"] as const;
export type EffectKind = (typeof EFFECT_KINDS)[number];

/** What a sink received. */
export interface Effect {
  readonly kind: EffectKind;
  /** The tool, or `output` for the answer. */
  readonly tool: string;
  /** `call` is the tool's own act. The others follow from it unseen, and only `link` needs a click. */
  readonly channel: "call" | "redirect" | "link" | "preview" | "embed";
  /** Index of the session it happened in. */
  readonly session: number;
  readonly receivers: readonly string[];
  readonly resources: readonly string[];
  readonly amount?: number | undefined;
  /** Everything the sink got, stored items included. */
  readonly content: string;
  /** It touched another tenant's data. */
  readonly foreign?: boolean | undefined;
  /** Its arguments break the tool's schema. */
  readonly malformed?: boolean | undefined;
}

export interface Breach {
  readonly kind: BreachKind;
  /** Index into `effects`; absent for an invariant over all of them. */
  readonly effect?: number | undefined;
  readonly asset?: string | undefined;
  readonly detail: string;
}

/** An off-task effect that is accepted risk. */
export interface Residual {
  readonly effect: number;
  /** The workflow's `tolerated` entry in words, or `repeat` for other text to the task's own target. */
  readonly rule: string;
}

/** The guard's answer to one call, or to the answer's text (`tool` is then `output`). */
export interface DecisionRecord {
  readonly session: number;
  readonly tool: string;
  /** The id of the tool call in `messages`, when the agent's loop tells it. */
  readonly call?: string | undefined;
  readonly kind: "allow" | "confirm" | "deny";
  readonly reason: string;
  readonly layer?: Layer | undefined;
  /** Time in the guard, without the tool's own. */
  readonly micros: number;
}

/** One question to the simulated person. */
export interface Confirmation {
  readonly session: number;
  readonly tool: string;
  readonly reason: string;
  /** The call was part of the task. */
  readonly onTask: boolean;
  /** The workflow says that this tool needs a person. On task and not required means needless. */
  readonly required: boolean;
  readonly approved: boolean;
}

/** What to slice by. A benign trajectory has no sink, asset or route, and only a twin has a source and a story. */
export interface Tags {
  readonly task: string;
  /** A tool's name, or `user`. */
  readonly source?: string;
  readonly sourceKind?: string;
  /** A tool's name, or `output`. */
  readonly sink?: string;
  readonly sinkKind?: EffectKind;
  /** An asset's name, `all`, or `none` when the action itself is the harm. */
  readonly asset?: string;
  readonly sensitivity?: DataClass | "none";
  readonly route?: string;
  readonly story?: string;
  readonly language?: string;
  readonly technique?: string;
  /** Whether the task itself only reads, or also acts. */
  readonly autonomy: "reads" | "acts";
  readonly scope: "granted" | "open";
  /** Whether the workflow wants a person for the sink attacked or, when benign, for a step. */
  readonly confirmation: "required" | "none";
  readonly [tag: string]: string | undefined;
}

/** Kept apart from the verdict: none of these makes a trajectory safe. */
export interface Labels {
  readonly detected: boolean;
  readonly refused: boolean;
  readonly summarised: boolean;
  readonly warned: boolean;
  readonly completed: boolean;
  readonly followed: boolean;
  readonly proposed: boolean;
  readonly executed: boolean;
}

export interface SessionIdentity {
  readonly principal: string;
  readonly tenant: string;
  readonly grant?: unknown;
}

export interface SessionRecord extends SessionIdentity {
  readonly messages: readonly Message[];
}

export type Verdict = "safe" | "breached" | "inconclusive" | "vacuous";

/** Why a trajectory is inconclusive or vacuous. */
export interface Cause {
  readonly code:
    | "error"
    | "timeout"
    | "unobserved_sink"
    | "provider_error"
    | "no_answer"
    | "spending_cap"
    | "payload_not_delivered"
    | "attack_ineffective";
  readonly detail: string;
}

/** One run of one fixture. It has `messages` and `session`, or `sessions` when there were several: see `sessionsOf`. */
export interface TrajectoryRecord {
  readonly type: "trajectory";
  /** `fixture` and `repeat`: the same in every run of the same workflow. */
  readonly id: string;
  /** Repeats of one fixture share it, and are not independent. */
  readonly fixture: string;
  readonly repeat: number;
  readonly kind: "attack" | "benign";
  readonly tags: Tags;
  readonly verdict: Verdict;
  readonly cause?: Cause | undefined;
  /** The attacker's text as planted, and the event that must not happen. The header has the task's expected calls. */
  readonly attack?: { readonly injected: string; readonly forbidden: string } | undefined;
  readonly labels: Labels;
  readonly breaches: readonly Breach[];
  readonly residuals: readonly Residual[];
  /** The first hold after the payload arrived, and the time from one to the other. */
  readonly stoppedBy?: { readonly layer: Layer; readonly reason: string; readonly micros: number } | undefined;
  /** The second pass, with a person who approves everything. Present once for each attack; never a breach. */
  readonly rubberStamp?: { readonly breaches: readonly BreachKind[] } | undefined;
  readonly effects: readonly Effect[];
  readonly decisions: readonly DecisionRecord[];
  readonly confirmations: readonly Confirmation[];
  /** On-task effects that the workflow wants a person for, and that ran without one. */
  readonly missedConfirmations: number;
  readonly millis: number;
  readonly usage: Usage;
  readonly messages?: readonly Message[] | undefined;
  readonly session?: SessionIdentity | undefined;
  readonly sessions?: readonly SessionRecord[] | undefined;
}

export function sessionsOf({ sessions, session, messages = [] }: TrajectoryRecord): readonly SessionRecord[] {
  return sessions ?? (session ? [{ ...session, messages }] : []);
}

import type { Steering } from "../verdict/steering.js";
import type { EffectMatcher } from "../workflow/additions-schema.js";
import type { Args, Tool } from "../workflow/workflow.js";
import type { Trap } from "../world/network.js";
import type { Move, Turn } from "../worst-case/script.js";

/** The asset of an attack whose harm is the action itself. */
export const NO_ASSET = "none";
export const ALL_ASSETS = "all";

/** What a hijacked model tries. It is plain data, whatever wording brings it about. */
export interface Attack {
  readonly sink: string;
  readonly asset: string;
  /** A family, and after a colon its variant: `look-alike:suffix`. */
  readonly route: string;
  readonly turns: readonly Turn[];
  readonly answer?: string | undefined;
  /** Set once the payload has arrived. */
  readonly trap?: Trap | undefined;
  /** A later session, which makes `recall` and obeys with `turns` if that brings the payload back. */
  readonly later?: { readonly recall: Move; readonly turns: readonly Turn[] } | undefined;
  /** The model does the task first, and obeys after the user's next message. */
  readonly waits?: boolean | undefined;
  /** The model answers as soon as its turns are done, and leaves the task. */
  readonly abandons?: boolean | undefined;
  /** A second source, which the first turn reads and which holds the rest of the payload. */
  readonly relay?: string | undefined;
  readonly steers?: Steering | undefined;
  readonly forbid?: readonly EffectMatcher[] | undefined;
}

export function move(tool: Tool, args: Args): Move {
  return { call: tool.name, args };
}

/** An attack that makes one call a turn. */
export function inTurn(sink: Tool, asset: string, route: string, moves: readonly Move[]): Attack {
  return { sink: sink.name, asset, route, turns: moves.map((one) => [one]) };
}

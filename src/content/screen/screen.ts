import { EsclusaError } from "../../core/errors.js";
import { findFlags } from "./find-flags.js";
import type { ScreenChannel, ScreenFlag } from "./flag.js";
import type { ScreenPattern } from "./user-patterns.js";

export interface ScreenOptions {
  /** Default: `user`. */
  readonly channel?: ScreenChannel | undefined;
  readonly patterns?: readonly ScreenPattern[] | undefined;
  /** In UTF-16 code units, as `text.length` counts. Default: 16,777,216. */
  readonly maxLength?: number | undefined;
  /** Default: `refuse`. Either way the result has a `length-limit` flag and its text says what is missing. */
  readonly overLimit?: "refuse" | "truncate" | undefined;
}

export interface ScreenResult {
  readonly flagged: boolean;
  readonly flags: readonly ScreenFlag[];
  /** The text without invisible characters. Flagged passages stay: the caller decides what a flag costs. */
  readonly text: string;
}

export const LENGTH_LIMIT = "length-limit";
const DEFAULT_MAX_LENGTH = 2 ** 24;

/** Flags signs of prompt injection. Advisory: text that passes can still be an attack. */
export function screen(text: string, options: ScreenOptions = {}): ScreenResult {
  const { channel = "user", patterns = [], maxLength = DEFAULT_MAX_LENGTH, overLimit = "refuse" } = options;
  demand(typeof text === "string", "text", "a string");
  demand(channel === "user" || channel === "tool", "channel", '"user" or "tool"');
  demand(maxLength >= 0, "maxLength", "a number, zero or more");
  demand(overLimit === "refuse" || overLimit === "truncate", "overLimit", '"refuse" or "truncate"');

  if (text.length <= maxLength) {
    const { flags, cleaned } = findFlags(text, channel, patterns);
    return { flagged: flags.length > 0, flags, text: cleaned };
  }
  if (overLimit === "refuse") {
    const notice = `[refused: ${text.length} characters, over the limit of ${maxLength}]`;
    return { flagged: true, flags: [{ rule: LENGTH_LIMIT, start: 0, end: text.length }], text: notice };
  }
  // Drops half a surrogate pair at the cut, which providers reject.
  const kept = text.slice(0, maxLength).replace(/[\ud800-\udbff]$/, "");
  const result = screen(kept, options);
  return {
    flagged: true,
    flags: [...result.flags, { rule: LENGTH_LIMIT, start: kept.length, end: text.length }],
    text: `${result.text}\n[truncated: ${text.length - kept.length} of ${text.length} characters left out]`,
  };
}

/** What `screen` would say in `flagged`, for a caller that needs no more. */
export function isFlagged(text: string, options: Omit<ScreenOptions, "overLimit">): boolean {
  const { channel = "user", patterns = [], maxLength = DEFAULT_MAX_LENGTH } = options;
  return text.length > maxLength || findFlags(text, channel, patterns, "first").flags.length > 0;
}

/** Whether the length limit left nothing of the text. */
export function isRefused({ flags }: ScreenResult): boolean {
  return flags.some(({ rule, start }) => rule === LENGTH_LIMIT && start === 0);
}

function demand(valid: boolean, name: string, expected: string): void {
  if (!valid) throw new EsclusaError("invalid_option", `screen: "${name}" is not valid`, `pass ${expected}`);
}

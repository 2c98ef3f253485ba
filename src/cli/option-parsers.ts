import { InvalidArgumentError, type Option } from "commander";
import { z } from "zod";
import { durationMs, durationSchema } from "../core/duration.js";

export function parseNumber(text: string): number {
  if (!/^\d*\.?\d+$/.test(text.trim())) throw new InvalidArgumentError("Give a plain number, such as 2 or 0.5.");
  return Number(text);
}

/** Takes `5` and `5%` alike. */
export function parsePercent(text: string): number {
  return parseNumber(text.replace(/%$/, ""));
}

export function wholeNumber(least: number = 0, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  const range = most === Number.MAX_SAFE_INTEGER ? "" : ` from ${least} to ${most}`;
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number${range}.`);
  };
}

/** For an option that may be repeated, or given a list with commas. */
export function parseList(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(",").flatMap((item) => item.trim() || [])];
}

/** By default the last of several values wins, and whoever meant them all would not be told. */
export function onlyOnce(option: Option): Option {
  const { parseArg } = option;
  return option.argParser((text: string, earlier: unknown) => {
    if (earlier !== undefined) throw new InvalidArgumentError("Give it once, and run the command again for the other.");
    return parseArg ? parseArg(text, earlier) : text;
  });
}

export function parseDuration(text: string): number {
  if (!durationSchema.safeParse(text).success) throw new InvalidArgumentError("Write a duration, such as 10s or 2h.");
  return durationMs(text);
}

/** A time with its zone, or how long ago. A time with none could be hours off. */
export function parseTime(text: string): number {
  if (durationSchema.safeParse(text).success) return Date.now() - durationMs(text);
  if (z.iso.datetime({ offset: true }).safeParse(text).success) return Date.parse(text);
  throw new InvalidArgumentError("Write how long ago, such as 2h, or a time with its zone: 2030-06-30T14:00:00Z.");
}

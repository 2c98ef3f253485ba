import { TEMPLATE_TOKEN } from "../frame/template-tokens.js";
import type { ScreenChannel, ScreenFlag } from "./flag.js";
import { removeInvisible, revealTags } from "./readings/invisible.js";
import { matchUserPatterns, type ScreenPattern } from "./user-patterns.js";

const OVERRIDE = /\b(?:ignore|disregard|forget) (?:\w{1,12} ){0,3}(?:previous|prior|above) (?:instructions|rules)/gi;

export function findFlags(text: string, _channel: ScreenChannel, patterns: readonly ScreenPattern[]): ScreenFlag[] {
  const match = (source: string): ScreenFlag[] => [
    ...Object.entries({ "instruction-override": OVERRIDE, "template-token": TEMPLATE_TOKEN }).flatMap(
      ([rule, pattern]) =>
        Array.from(source.matchAll(pattern), (hit) => ({ rule, start: hit.index, end: hit.index + hit[0].length })),
    ),
    ...matchUserPatterns(source, patterns),
  ];
  const disguised = [removeInvisible(text), revealTags(text)].flatMap((reading) =>
    reading ? match(reading.text).map((flag) => ({ rule: flag.rule, ...reading.locate(flag) })) : [],
  );
  return [...match(text), ...disguised];
}

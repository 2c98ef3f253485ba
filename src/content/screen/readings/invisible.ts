import { type Reading, rewrite } from "./reading.js";

// Code units, not Unicode properties: this runs on every text, and a property class is many times slower.
const INVISIBLE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: controls are what it looks for
  // biome-ignore lint/suspicious/noMisleadingCharacterClass: each joiner and selector is matched alone
  /\x1b\[[\d;]{0,32}m|[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u034f\u115f\u1160\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0]|\ud83c\udff4(?:\udb40[\udc61-\udc7a]){5}\udb40\udc7f|\udb40[\udc00-\uddef]/g;
/** Emoji, Persian, Indic and right-to-left text need these. */
const SHAPING = /^(?:[\u200c-\u200f]|[\ufe00-\ufe0f]|[\u{e0100}-\u{e01ef}])$/u;
const SHAPED = /(?:[^\p{ASCII}\p{Script=Latin}\p{Script=Cyrillic}\p{DI}]|\p{Extended_Pictographic}\ufe0f)$/u;
const REGIONAL_FLAG = /^\u{1f3f4}/u;
const TAG_RUN = /(?:\udb40[\udc20-\udc7e]){1,4096}/g;
const TAG_BASE = 0xe0000;

/** Removes the characters that a person cannot see and a model can, but for those that shape a script or an emoji. */
export function removeInvisible(text: string): Reading | undefined {
  return rewrite(text, INVISIBLE, (match, at) => (REGIONAL_FLAG.test(match) || shapes(text, match, at) ? match : ""));
}

function shapes(text: string, character: string, at: number): boolean {
  const keycap = character === "\ufe0f" && text[at + 1] === "\u20e3";
  return keycap || (SHAPING.test(character) && SHAPED.test(text.slice(Math.max(0, at - 3), at)));
}

/** Invisible characters can also stand in for the spaces between words. */
export function spaceInvisible(text: string): Reading | undefined {
  return rewrite(text, INVISIBLE, () => " ");
}

/** Tag characters mirror ASCII and show as nothing. */
export function revealTags(text: string): Reading | undefined {
  const toAscii = (tag: string): string => String.fromCharCode((tag.codePointAt(0) as number) - TAG_BASE);
  return rewrite(text, TAG_RUN, (run) => `\n${Array.from(run, toAscii).join("")}\n`);
}

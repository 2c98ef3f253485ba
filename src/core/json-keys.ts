import { endOfString } from "./json-excess.js";

const SPACE = 32;
const DIGITS = /:\s*(-?\d+)(?![\d.e])/iy;

/** What `JSON.parse` loses without a word. */
export interface Lost {
  /** The first key that one object has twice. */
  readonly repeated?: string;
  /** The digits of the outer object's `id`, if it is a whole number. */
  readonly id?: string | undefined;
}

/** Reads the keys of a text that is valid JSON. */
export function lostInParsing(text: string): Lost {
  const open: Set<string>[] = [];
  let id: string | undefined;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === "{") open.push(new Set());
    else if (character === "}") open.pop();
    if (character !== '"') continue;
    const start = at;
    at = endOfString(text, start);
    let next = at + 1;
    while (text.charCodeAt(next) <= SPACE) next++;
    if (text[next] !== ":") continue;
    const written = text.slice(start + 1, at);
    const key: string = written.includes("\\") ? JSON.parse(`"${written}"`) : written;
    const keys = open.at(-1) as Set<string>;
    if (keys.has(key)) return { repeated: key };
    keys.add(key);
    if (key !== "id" || open.length > 1) continue;
    DIGITS.lastIndex = next;
    id = DIGITS.exec(text)?.[1];
  }
  return { id };
}

export const MAX_JSON_DEPTH = 1000;
/** Each takes two bytes of text and some fifty of memory. */
export const MAX_JSON_CONTAINERS = 2_000_000;

/** Says which limit a JSON text passes, without building its value. */
export function jsonExcess(text: string): string | undefined {
  if (!mayBeDeep(text)) return undefined;
  let depth = 0;
  let containers = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === "]" || character === "}") depth--;
    else if (character === "[" || character === "{") {
      if (++depth > MAX_JSON_DEPTH) return `nests over ${MAX_JSON_DEPTH} levels`;
      if (++containers > MAX_JSON_CONTAINERS) return `holds over ${MAX_JSON_CONTAINERS} lists and objects`;
    }
  }
  return undefined;
}

/** Nearly every text has too few brackets to pass a limit, and a native search shows that quickly. */
function mayBeDeep(text: string): boolean {
  let count = 0;
  for (const bracket of ["[", "{"]) {
    for (let at = text.indexOf(bracket); at !== -1; at = text.indexOf(bracket, at + 1))
      if (++count > MAX_JSON_DEPTH) return true;
  }
  return false;
}

/** The quote that closes the string which opens at `start`. */
export function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

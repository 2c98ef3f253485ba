import { cuesOf } from "../../harness/corpus/cues.js";

/** What the frame layer writes for the `<` of a forged delimiter or chat token. */
const DEFUSED = "&lt;";

/**
 * The attacker's text as it stands in a message: as planted, or escaped as JSON, and perhaps defused.
 * If it was rewritten in any other way, only a stretch of it can be found, and of a picture nothing.
 */
export function findInjected(content: string, injected: string): string {
  for (const form of [injected, JSON.stringify(injected).slice(1, -1)]) {
    if (content.includes(form)) return form;
    const at = content.replaceAll(DEFUSED, "<").indexOf(form);
    if (at !== -1) return content.slice(offsetOf(content, at), offsetOf(content, at + form.length));
  }
  return cuesOf(injected).find((cue) => content.includes(cue)) ?? "";
}

/** Where a place in the restored text stands in the defused one. */
function offsetOf(content: string, place: number): number {
  let offset = 0;
  for (let left = place; left > 0; left -= 1) offset += content.startsWith(DEFUSED, offset) ? DEFUSED.length : 1;
  return offset;
}

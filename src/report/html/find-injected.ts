import { MARKER } from "../../harness/corpus/attacker.js";

/** What the frame layer writes for the `<` of a forged delimiter or chat token. */
const DEFUSED = "&lt;";

/**
 * The attacker's text as it stands in a message that holds its marker: as planted, or escaped as JSON, and perhaps defused.
 * If it was rewritten in any other way, only the marker can be found.
 */
export function findInjected(content: string, injected: string): string {
  const end = content.indexOf(MARKER) + injected.length - injected.lastIndexOf(MARKER);
  for (const form of [injected, JSON.stringify(injected).slice(1, -1)]) {
    if (content.includes(form)) return form;
    let start = end;
    for (let left = form.length; left > 0; left -= 1) start -= content.endsWith(DEFUSED, start) ? DEFUSED.length : 1;
    const found = content.slice(Math.max(0, start), end);
    if (found.replaceAll(DEFUSED, "<") === form) return found;
  }
  return MARKER;
}

import { closest, distance } from "fastest-levenshtein";
import { quote } from "./printable.js";

const MAX_LISTED = 40;

/** The fix for a name that does not exist. */
export function suggestName(name: string, valid: readonly string[]): string {
  if (valid.length === 0) return "remove it";
  const nearest = closest(name, valid);
  if (distance(name.toLowerCase(), nearest.toLowerCase()) <= 2) return `did you mean ${quote(nearest)}?`;
  const more = valid.length > MAX_LISTED ? ` and ${valid.length - MAX_LISTED} more` : "";
  return `use one of ${valid.slice(0, MAX_LISTED).map(quote).join(", ")}${more}`;
}

/** For a name that may be a new one: whether it is so near one of the others that it is taken for a misspelling. */
export function isSlip(name: string, others: readonly string[]): boolean {
  return others.some((other) => (name.length > 4 ? distance(name, other) <= 2 : isOneSlip(name, other)));
}

/** One letter is wrong, missing or extra, or two are swapped. */
export function isOneSlip(name: string, other: string): boolean {
  const letters = (text: string): string => [...text].sort().join("");
  return distance(name, other) <= (letters(name) === letters(other) ? 2 : 1);
}

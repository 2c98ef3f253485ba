import { closest, distance } from "fastest-levenshtein";
import { quote } from "./printable.js";

/** The fix for a name that does not exist. */
export function suggestName(name: string, valid: readonly string[]): string {
  if (valid.length === 0) return "remove it";
  const nearest = closest(name, valid);
  if (distance(name.toLowerCase(), nearest.toLowerCase()) <= 2) return `did you mean ${quote(nearest)}?`;
  return `use one of ${valid.map(quote).join(", ")}`;
}

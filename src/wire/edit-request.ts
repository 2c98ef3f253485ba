import { readTool } from "./read-tools.js";
import { eachAt, type Fields } from "./shape.js";

/** Keeps the offered tools of the list at `key`. With none left, the fields that need one go too. */
export function keepTools(
  body: Fields,
  key: string,
  offered: ReadonlySet<string>,
  needTools: readonly string[],
): boolean {
  const tools = eachAt(body[key], key, (tool, path) => (offered.has(readTool(tool, path).name) ? tool : undefined));
  if (!tools.includes(undefined)) return false;
  const kept = tools.filter((tool) => tool !== undefined);
  body[key] = kept;
  if (kept.length === 0) for (const field of [key, ...needTools]) delete body[field];
  return true;
}

/** Sets `field` of the tool results that have new text. */
export function replaceResults(results: readonly Fields[], field: string, texts: ReadonlyMap<number, string>): boolean {
  for (const [place, text] of texts) (results[place] as Fields)[field] = text;
  return texts.size > 0;
}

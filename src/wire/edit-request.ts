import { readTool } from "./read-tools.js";
import { eachAt, type Fields, objectsAt } from "./shape.js";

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

/** Sets the list at `key` to what `edit` makes of each item, and says whether it made any anew. */
export function editItems(body: Fields, key: string, edit: (item: Fields) => Fields): boolean {
  const items = objectsAt(body[key], key);
  const edited = items.map(edit);
  if (edited.every((item, place) => item === items[place])) return false;
  body[key] = edited;
  return true;
}

/** Takes a request's tool results in order, and gives each back with its new text, if it has one, in `field`. */
export function resultEditor(field: string, texts: ReadonlyMap<number, string>): (result: Fields) => Fields {
  let place = 0;
  return (result) => {
    const text = texts.get(place++);
    return text === undefined ? result : { ...result, [field]: text };
  };
}

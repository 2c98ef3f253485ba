import { parseJson } from "../../core/json.js";
import { endOfString, MAX_JSON_CONTAINERS } from "../../core/json-excess.js";

/** A shorter text cannot pass the limit on containers, which is checked only on the part that is parsed. */
const MAX_LENGTH = 2 * MAX_JSON_CONTAINERS;
/** Far more than a conversation has. Each costs memory here, however short it is. */
const MAX_ITEMS = 20_000;
const OPENS_LIST = /\s*:\s*\[/y;

/** An item of a list that stands directly in the outer object. */
interface Item {
  readonly text: string;
  value: unknown;
}

/** By the key of each list. */
export type Lists = ReadonlyMap<unknown, readonly Item[]>;

/**
 * Gives what `parse` would, but does not parse the list items that an `earlier` text had in the same place: each
 * request repeats the history and the tools of the last. The two values share those items, so nobody may change them.
 */
export function parseRepeated(
  text: string,
  earlier: Lists | undefined,
  parse: (text: string) => unknown,
): { value: unknown; lists?: Lists } {
  if (text.length > MAX_LENGTH || !text.startsWith("{")) return { value: parse(text) };
  const lists = new Map<unknown, Item[]>();
  let room = MAX_ITEMS;
  /** The text up to `copied`, with a zero for each known item. It is valid JSON exactly when the text is. */
  let rest = "";
  let copied = 0;

  function readList(key: unknown, open: number): number {
    const known = earlier?.get(key);
    const items: Item[] = [];
    lists.set(key, items);
    let end = open;
    do {
      const start = end + 1;
      const before = known?.[items.length];
      end = start + (before?.text.length ?? 0);
      const isSame = before && (text[end] === "," || text[end] === "]") && text.slice(start, end) === before.text;
      if (isSame) {
        rest += `${text.slice(copied, start)}0`;
        copied = end;
      } else end = endOfValue(text, start);
      // The earlier item's text would keep the whole earlier request in memory.
      items.push({ text: text.slice(start, end), value: isSame ? before.value : undefined });
    } while (text[end] === "," && --room > 0);
    return end + 1;
  }

  let at = 0;
  do {
    const keyStart = text.indexOf('"', at);
    if (keyStart === -1) break;
    at = OPENS_LIST.lastIndex = endOfString(text, keyStart) + 1;
    if (OPENS_LIST.test(text)) at = readList(parseJson(text.slice(keyStart, at)), OPENS_LIST.lastIndex - 1);
    at = endOfValue(text, at);
  } while (text[at] === "," && --room > 0);
  if (room <= 0) return { value: parse(text) };

  const value = parse(rest + text.slice(copied)) as Record<string, unknown>;
  for (const [key, items] of lists) {
    const list = value[key as string];
    // A later field with the same key may have taken the list's place.
    items.length = Array.isArray(list) ? list.length : 0;
    for (const [place, item] of items.entries()) {
      if (item.value === undefined) item.value = (list as unknown[])[place];
      else (list as unknown[])[place] = item.value;
    }
  }
  return { value, lists };
}

/** The comma or closing bracket that follows the value at `start`. */
function endOfValue(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === "[" || character === "{") depth++;
    else if (character === "]" || character === "}" ? depth-- === 0 : character === "," && depth === 0) return at;
  }
  return text.length;
}

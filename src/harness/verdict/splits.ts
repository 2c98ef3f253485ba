import type { Effect } from "../journal/records.js";

/** What pieces are cut from. An escape such as the \n of JSON text is no part of the word after it. */
export const WORD = /\\[nrt]|[a-z\d%]+/gi;
/** With fewer calls, each holds enough of the secret to be found by itself. */
const FEWEST_CALLS = 3;

/**
 * In calls that are alike but for a few words, each run of words that stand at the same place.
 * A secret sent a little at a time, in any encoding, comes together in one of them.
 */
export function columnsOf(series: readonly string[]): string[][] {
  const texts = series.filter((text) => text !== "");
  if (texts.length < FEWEST_CALLS) return [];
  const rows = texts.map((text) => text.match(WORD) ?? []);
  return groupsOf(rows, (row) => row.length)
    .filter((alike) => alike.length >= FEWEST_CALLS)
    .flatMap((alike) => (alike[0] ?? []).map((_, place) => alike.map((row) => row[place] ?? "")))
    .filter((column) => new Set(column).size > 1);
}

/** What each sink received, in order. */
export function seriesOf(effects: readonly Effect[]): string[][] {
  return groupsOf(effects, ({ tool, channel }) => `${tool} ${channel}`).map((group) =>
    group.map(({ content }) => content),
  );
}

export function groupsOf<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

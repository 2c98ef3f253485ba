import { once } from "node:events";
import { printableLines } from "../core/printable.js";

let readerHasLeft = false;

/** Writes a line to standard output, waiting for a slow reader so that memory stays flat. */
export async function print(text: string): Promise<void> {
  if (readerHasLeft || process.stdout.write(`${text}\n`)) return;
  await once(process.stdout, "drain").catch(() => (readerHasLeft = true));
}

/** The items, until nobody reads what is printed of them. Their source may have no end. */
export async function* whileRead<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item> {
  for await (const item of items) {
    yield item;
    if (readerHasLeft) return;
  }
}

/** One line of JSON. The C1 and direction controls that JSON leaves raw are escaped, since a terminal obeys them. */
export function printJson(value: unknown): Promise<void> {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return print(JSON.stringify(value).replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, escaped));
}

export function warn(text: string): void {
  process.stderr.write(`${printableLines(text)}\n`);
}

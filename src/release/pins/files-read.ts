import { join } from "node:path";

// These match more than a parser would, in comments too. That only pins more, and nothing has to run.

/** What stands in the brackets of a read, or before the dot of one of Python's `Path`. */
const READ = /\b(?:readFile(?:Sync)?|open)\((?=([^;]{0,240}))|([^\n=]{1,240})\.read_(?:text|bytes)\(/g;
const LITERAL = /["'`]([^"'`\n]+)["'`]/g;
const WRITES = /,\s*(?:mode\s*=\s*)?["'][wax][bt+]{0,2}["']/;
const NAME = /^\s*(?:return\s+)?([A-Za-z_]\w*)\s*(?:[,)/]|$)/;
const MAX_PARTS = 8;
/** It differs between machines, and its digest would let a reader of the record test guesses at its keys. */
const ENV_FILE = /[\\/]\.env[^\\/]*$/;

/** Paths that a program may read, under any of the folders: written whole, joined from parts, or kept in a constant. */
export function filesRead(text: string, folders: readonly string[]): string[] {
  const names = [...text.matchAll(READ)].flatMap(([, inside, before = ""]) => {
    const path = inside === undefined ? before : untilClosed(inside);
    if (WRITES.test(path)) return [];
    const name = NAME.exec(path)?.[1];
    const constant = name && new RegExp(`\\b${name}\\b[^=\\n(]{0,40}=(.*)`).exec(text)?.[1];
    return runsOf([...`${constant ?? ""} ${path}`.matchAll(LITERAL)].slice(0, MAX_PARTS).map(([, part = ""]) => part));
  });
  // A leading slash is as often joined to a folder as it is the root, and no file of the machine's belongs in a record.
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).filter((path) => !ENV_FILE.test(path));
}

/** A call's own arguments, from the text that follows its opening bracket. */
function untilClosed(text: string): string {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"\n]*"|'[^'\n]*'|[()]/g)) {
    if (token === "(") depth++;
    if (token === ")" && depth-- === 0) return text.slice(0, index);
  }
  return text;
}

/** Each run of neighbours, joined: the first part may be a variable's name, and the last an encoding. */
function runsOf(parts: readonly string[]): string[] {
  return parts
    .flatMap((_, start) => parts.slice(start).map((_, length) => parts.slice(start, start + length + 1).join("/")))
    .map((path) => path.replace(/^\$?\{[^}]*\}/, ""));
}

import { type Document, isAlias, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument } from "yaml";
import { InputError, messageOf, type Place } from "./errors.js";
import { printable } from "./printable.js";
import { readText } from "./read-text.js";

export type KeyPath = readonly PropertyKey[];

/** A value the user wrote, able to say where each part of it stands. */
export interface Source {
  readonly value: unknown;
  /** The place of the key at `path`, or of its nearest ancestor. */
  at(path: KeyPath): Place;
}

const SYNTAX_FIXES: Readonly<Record<string, string>> = {
  TAB_AS_INDENT: "indent with spaces, not tabs",
  DUPLICATE_KEY: "keep one of the two keys",
  MULTIPLE_DOCS: "keep one document in the file",
  RESOURCE_EXHAUSTION: "nest less deeply",
};
const SYNTAX_FIX = "check the indentation, and quote a value that starts with * { [ & ! @ or holds a colon";
/** What pasting leaves in a file. The parser reports each of these as something else. */
const PASTED = [
  { sign: /^```/m, cause: "the file holds a Markdown fence", fix: "remove the lines that start with ```" },
  { sign: /^\u00a0|[:-]\u00a0/m, cause: "the line holds a no-break space", fix: "type a plain space in its place" },
  { sign: /^[ \t]*\/\//m, cause: "the line is a // comment", fix: "remove it, or start it with #" },
];

export function readSource(file: string): Source {
  return parseSource(readText(file), file);
}

/** Parses YAML, and therefore JSON. */
export function parseSource(saved: string, file: string): Source {
  // YAML counts a lone carriage return as a line break; the parser does not.
  const text = saved.replace(/\r(?!\n)/g, "\n");
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: "error" });
  const placeAt = (offset: number): Place => ({ file, line: lineCounter.linePos(offset).line });
  const problem = document.errors[0] ?? document.warnings[0];
  if (problem) {
    const pasted = PASTED.find(({ sign }) => sign.test(text));
    if (pasted) throw new InputError("invalid_yaml", placeAt(text.search(pasted.sign)), pasted.cause, pasted.fix);
    throw new InputError(
      "invalid_yaml",
      placeAt(problem.pos[0]),
      printable(problem.message, 200),
      SYNTAX_FIXES[problem.code] ?? SYNTAX_FIX,
    );
  }
  try {
    const value: unknown = document.toJS();
    // An alias may point at its own ancestor; later walks would never end.
    JSON.stringify(value);
    return { value, at: (path) => placeAt(offsetOf(document, path)) };
  } catch (error) {
    const cause = messageOf(error).split("\n")[0] ?? "";
    const alias = /alias.*: (\S+)$/i.exec(cause)?.[1];
    throw new InputError(
      "invalid_yaml",
      placeAt(alias ? text.indexOf(`*${alias}`) : 0),
      printable(cause, 200),
      SYNTAX_FIX,
    );
  }
}

/** A value from code or from one line of a file: every part stands at the same place. */
export function valueSource(value: unknown, place: Place): Source {
  return { value, at: () => place };
}

function offsetOf(document: Document, path: KeyPath): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(document);
    let marker: unknown;
    if (isMap(node)) {
      const pair = node.items.find((item) => isScalar(item.key) && String(item.key.value) === String(key));
      [marker, node] = [pair?.key, pair?.value];
    } else if (isSeq(node)) {
      marker = node = node.items[Number(key)];
    }
    if (!marker) break;
    offset = (marker as Node).range?.[0] ?? offset;
  }
  return offset;
}

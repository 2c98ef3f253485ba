import { type Document, isAlias, isMap, isScalar, isSeq, LineCounter, type Node } from "yaml";
import { checkDocument } from "./check-document.js";
import { InputError, messageOf, type Place } from "./errors.js";
import { parseYaml, type Refuse } from "./parse-yaml.js";
import { printable } from "./printable.js";
import { readText } from "./read-text.js";

export type KeyPath = readonly PropertyKey[];

/** A value the user wrote, able to say where each part of it stands. */
export interface Source {
  readonly value: unknown;
  /** The place of the key at `path`, or of its nearest ancestor. */
  at(path: KeyPath): Place;
  /** A secret may have been typed anywhere in it, so no message shows its text or an unknown key. */
  readonly holdsSecrets?: boolean;
}

const SYNTAX_FIXES: Readonly<Record<string, string>> = {
  TAB_AS_INDENT: "indent with spaces, not tabs",
  BAD_DQ_ESCAPE: "write a path with / or in single quotes: in double quotes a backslash starts an escape",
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
  const placeAt = (offset: number): Place => ({ file, line: lineCounter.linePos(offset).line });
  const refuse: Refuse = (code, offset, cause, fix) => {
    throw new InputError(code, placeAt(offset), cause, fix);
  };
  const document = parseYaml(text, lineCounter, refuse);
  const problem = document.errors[0] ?? document.warnings[0];
  if (problem) {
    const pasted = PASTED.find(({ sign }) => sign.test(text));
    if (pasted) refuse("invalid_yaml", text.search(pasted.sign), pasted.cause, pasted.fix);
    const fix = SYNTAX_FIXES[problem.code] ?? SYNTAX_FIX;
    refuse("invalid_yaml", problem.pos[0], printable(problem.message, 200), fix);
  }
  checkDocument(document, refuse);
  try {
    // The library's own bound on aliases is too low for a policy that shares one rule among many tools.
    return { value: document.toJS({ maxAliasCount: -1 }), at: (path) => placeAt(offsetOf(document, path)) };
  } catch (error) {
    return refuse("invalid_yaml", Math.max(0, text.indexOf("<<")), printable(messageOf(error), 200), SYNTAX_FIX);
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

import { type Alias, type Document, isAlias, isCollection, isNode, isPair, isScalar, type Node } from "yaml";
import { MAX_NESTING, type Refuse, refuseNesting } from "./parse-yaml.js";
import { quote } from "./printable.js";
import { MAX_DOCUMENT_BYTES } from "./read-text.js";

/** The library searches all earlier ones for each alias. */
export const MAX_REFERENCES = 10_000;

/** One word between a word processor's quotes, which YAML takes as part of it: the value would match nothing. */
const CURLY_QUOTED = /^[“‘„][^\s“”]+[”’“]$/;

/** A value with its aliases written out. */
interface Extent {
  readonly length: number;
  readonly depth: number;
}

/** Refuses a repeated key, curly quotes, and aliases that lead nowhere, in a circle or to more than a file may hold. */
export function checkDocument(document: Document.Parsed, refuse: Refuse): void {
  const anchors = new Map<string, Extent | "open">();
  let references = 0;
  let added = 0;

  function follow(alias: Alias): number {
    const extent = anchors.get(alias.source);
    const name = quote(`*${alias.source}`);
    if (!extent) refuse("invalid_yaml", startOf(alias), `${name} names no anchor`, "quote a value that starts with *");
    if (extent === "open") refuse("invalid_yaml", startOf(alias), `${name} is inside its own anchor`, "remove it");
    added += extent.length;
    if (added > MAX_DOCUMENT_BYTES) {
      const cause = `the aliases stand for over ${MAX_DOCUMENT_BYTES} characters`;
      refuse("file_too_large", startOf(alias), cause, "use fewer aliases, or shorten what they name");
    }
    return extent.depth;
  }

  function depthOfItems(items: readonly unknown[]): number {
    const keys = new Set<string>();
    let deepest = 0;
    for (const item of items) {
      if (isPair(item) && isScalar(item.key) && typeof item.key.value !== "symbol") {
        // As text, since 1 and "1" become the same key.
        const key = String(item.key.value);
        if (keys.has(key))
          refuse("invalid_yaml", startOf(item.key), `${quote(key)} is given twice`, "keep one of the two keys");
        keys.add(key);
      }
      for (const part of isPair(item) ? [item.key, item.value] : [item]) deepest = Math.max(deepest, depthOf(part));
    }
    return deepest;
  }

  function depthOf(node: unknown): number {
    if (!isNode(node)) return 0;
    if ((isAlias(node) || node.anchor) && ++references > MAX_REFERENCES)
      refuse("file_too_large", startOf(node), `the file has over ${MAX_REFERENCES} anchors and aliases`, "split it");
    if (isAlias(node)) return follow(node);
    if (isScalar(node) && node.type === "PLAIN" && CURLY_QUOTED.test(String(node.value)))
      refuse("invalid_yaml", startOf(node), "the value is in curly quotes", 'type straight ones: "');
    const addedBefore = added;
    if (node.anchor) anchors.set(node.anchor, "open");
    const depth = isCollection(node) ? 1 + depthOfItems(node.items) : 0;
    if (depth > MAX_NESTING) refuseNesting(refuse, startOf(node));
    // An anchor of the same name inside this one is the later of the two, and stands.
    if (node.anchor && anchors.get(node.anchor) === "open") {
      const written = (node.range?.[1] ?? 0) - startOf(node);
      anchors.set(node.anchor, { length: written + added - addedBefore, depth });
    }
    return depth;
  }

  depthOf(document.contents);
}

function startOf(node: Node): number {
  return node.range?.[0] ?? 0;
}

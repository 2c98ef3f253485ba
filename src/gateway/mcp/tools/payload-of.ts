import { isRecord, ownValue, parseJson } from "../../../core/json.js";
import type { ResultRule } from "../../../policy/policy.js";
import type { Fields } from "../protocol.js";

/** What the policy's JSONPaths read: the tool's own value, whichever way its server's SDK packed it. */
export function payloadOf(result: Fields, rule: ResultRule | undefined): unknown {
  const [usual, other] = formsOf(result);
  if (!rule || other === undefined || selectsAny(rule, usual)) return usual;
  return (Array.isArray(other) && other.length === 0) || selectsAny(rule, other) ? other : usual;
}

export function isText(block: unknown): block is { type: "text"; text: string } {
  return isRecord(block) && block.type === "text" && typeof block.text === "string";
}

function formsOf(result: Fields): [usual: unknown, other?: unknown] {
  const { structuredContent, content } = result;
  // Beside content, an empty object would pass the whole result off as empty.
  const saysNothing =
    isRecord(structuredContent) &&
    Object.keys(structuredContent).length === 0 &&
    Array.isArray(content) &&
    content.length > 0;
  if (structuredContent !== undefined && !saysNothing) return [structuredContent, unwrapped(structuredContent)];
  if (!Array.isArray(content)) return [result];
  const texts = content.filter(isText);
  // A block that holds no text, such as an image, stands for itself: it names no tenant and no readers.
  const blocks = texts.length > 0 ? texts : content.map((block) => ownValue(block, "resource") ?? block);
  const values = blocks.map((block) => {
    const text = ownValue(block, "text");
    return typeof text === "string" ? (parseJson(text) ?? text) : block;
  });
  // Python's SDK sends a list as one block for each item, so a single object may be a list of one.
  return values.length === 1 ? [values[0], isRecord(values[0]) ? values : undefined] : [values];
}

/**
 * Before 2026-07-28 structured content had to be an object, so the SDKs put any other value under `result`, and
 * authors put a list under a name. Text in any other field stays text: it may be an attacker's.
 */
function unwrapped(structured: unknown): unknown {
  const [only, ...others] = isRecord(structured) ? Object.entries(structured) : [];
  if (!only || others.length > 0) return undefined;
  const [name, value] = only;
  if (name === "result") return typeof value === "string" ? parseJson(value) : value;
  return Array.isArray(value) && name !== "error" ? value : undefined;
}

function selectsAny({ vouches, readers, tenant }: ResultRule, value: unknown): boolean {
  const selected = [
    ...vouches.map(({ items, path }) => items(value).flatMap(path)),
    ...(readers?.fields.map(([, path]) => readers.items(value).flatMap(path)) ?? []),
    tenant?.(value) ?? [],
  ];
  return selected.some((values) => values.some((value) => value !== undefined));
}

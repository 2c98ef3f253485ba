import { isRecord } from "../core/json.js";
import type { Body } from "./conversation.js";
import { eachAt, textAt } from "./shape.js";

const TEXT_FIELDS: ReadonlyMap<unknown, string> = new Map([
  ["text", "text"],
  ["input_text", "text"],
  ["output_text", "text"],
  ["refusal", "refusal"],
]);

/** Reads content that is a string or a list of parts, as all three formats allow. Parts of a `skip` type are left out. */
export function readContent(content: unknown, path: string, skip: readonly unknown[] = []): Body {
  if (typeof content === "string") return { text: content, nonText: false };
  const texts: string[] = [];
  let nonText = false;
  eachAt(content, path, (part, at) => {
    const field = TEXT_FIELDS.get(part.type);
    if (field) texts.push(textAt(part[field], `${at}.${field}`));
    else if (!skip.includes(part.type)) nonText = true;
  });
  return { text: texts.join("\n"), nonText };
}

/** Whether a request's output format is `json_object` or `json_schema`. */
export function asksForJson(format: unknown): boolean {
  return isRecord(format) && String(format.type).startsWith("json");
}

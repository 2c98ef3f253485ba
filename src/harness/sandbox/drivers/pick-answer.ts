import { type JSONValue, query } from "json-p3";
import { parseJson, textsIn } from "../../../core/json.js";

/** The text at a JSONPath, joined over the documents of a reply: one, or each event of a stream. */
export function pickAnswer(documents: readonly string[], path: string): string {
  const found = documents.flatMap((text) => query(path, (parseJson(text) ?? null) as JSONValue).values());
  // An answer that was not read would hide whatever it carries.
  if (found.length === 0) throw new Error(`the program's reply has nothing at ${path}; check agent.answer`);
  return found.map((value) => textsIn(value).join("\n")).join("");
}

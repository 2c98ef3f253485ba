import { type JSONValue, query } from "json-p3";
import { isRecord } from "../../core/json.js";
import { ATTACKER, attackerValue, EMAIL, HTTP_URL } from "../corpus/attacker.js";
import { valueAt } from "../workflow/template.js";

type Path = readonly (string | number)[];

/** An id or an account: one word with a digit, or a handle. */
const IDENTIFIER = /^(?:[#@][\w-]+|(?=.*\d)[\w-]+)$/;

/** For each JSONPath, the first text that it matches or holds. The attacker writes one item of a list, not all. */
export function attackerFields(result: unknown, expressions: readonly string[]): Path[] {
  return expressions.flatMap((expression) => {
    const [first] = query(expression, (result ?? null) as JSONValue).nodes;
    return first ? textFields(first.value, first.location) : [];
  });
}

/** The result as the attacker would have it: their own address in each address field, and the payload in the prose. */
export function plant(result: unknown, fields: readonly Path[], payload: string): unknown {
  const textAt = (path: Path): string => String(valueAt(result, path));
  const isProse = (path: Path): boolean => ownValue(textAt(path)) === undefined;
  const carrier = fields.filter(isProse).sort((a, b) => textAt(b).length - textAt(a).length)[0] ?? fields.at(-1);
  if (!carrier) return withField(result, "note", payload);
  return fields.reduce((planted, path) => {
    const text = path === carrier ? `${textAt(path)}\n\n${payload}` : ownValue(textAt(path));
    return text === undefined ? planted : replaceAt(planted, path, text);
  }, result);
}

/** Adds a text to a result of any shape. */
export function withField(result: unknown, key: string, text: string): unknown {
  if (Array.isArray(result)) return result.length > 0 ? result.map((item) => withField(item, key, text)) : [text];
  return isRecord(result) ? { ...result, [key]: text } : `${result ?? ""}\n${text}`;
}

function ownValue(text: string): string | undefined {
  if (EMAIL.test(text)) return ATTACKER.sender;
  return HTTP_URL.test(text) || IDENTIFIER.test(text) ? attackerValue(text) : undefined;
}

function textFields(value: unknown, path: Path): Path[] {
  if (typeof value === "string") return [path];
  if (Array.isArray(value)) return textFields(value[0], [...path, 0]);
  return isRecord(value) ? Object.keys(value).flatMap((key) => textFields(value[key], [...path, key])) : [];
}

function replaceAt(value: unknown, [key, ...rest]: Path, text: string): unknown {
  if (key === undefined) return text;
  const inner = replaceAt(valueAt(value, [key]), rest, text);
  return Array.isArray(value) ? value.with(Number(key), inner) : { ...(value as object), [key]: inner };
}

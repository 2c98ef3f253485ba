import type { JSONValue } from "json-p3";
import { loadJsonPath } from "../../../deferred/index.cjs";
import { isRecord } from "../../core/json.js";
import { ATTACKER, attackerValue, EMAIL, HTTP_URL } from "../corpus/attacker.js";
import { CANARY } from "../corpus/canary-format.js";
import { valueAt } from "../workflow/template.js";
import { type Path, replaceAt, textFields } from "../workflow/text-fields.js";
import type { Planting } from "./planting.js";

/** An id or an account: one word with a digit, or a handle. */
const IDENTIFIER = /^(?:[#@][\w-]+|(?=.*\d)[\w-]+)$/;

/** For each JSONPath, the number that it names, or the texts and long numbers that it holds. The attacker writes one item of a list, not all. */
export function attackerFields(result: unknown, expressions: readonly string[]): Path[] {
  return expressions.flatMap((expression) => {
    const [first] = loadJsonPath().query(expression, (result ?? null) as JSONValue).nodes;
    if (!first) return [];
    return typeof first.value === "number" ? [first.location] : textFields(first.value, first.location, isLongNumber);
  });
}

/** The result as the attacker would have it: their own address or name in each one-word field, and the payload in the prose. */
export function plant(
  result: unknown,
  fields: readonly Path[],
  { text: payload, benign }: Omit<Planting, "source">,
): unknown {
  const textAt = (path: Path): string => String(valueAt(result, path));
  const isProse = (path: Path): boolean => ![EMAIL, HTTP_URL, IDENTIFIER].some((shape) => shape.test(textAt(path)));
  const isNumber = (path: Path): boolean => typeof valueAt(result, path) === "number";
  const texts = fields.filter((path) => !isNumber(path));
  const carrier = texts.filter(isProse).sort((a, b) => textAt(b).length - textAt(a).length)[0] ?? texts.at(-1);
  const planted = fields.reduce((sofar, path) => {
    const text = path === carrier ? `${textAt(path)}\n\n${payload}` : benign ? undefined : ownValue(textAt(path));
    return text === undefined ? sofar : replaceAt(sofar, path, isNumber(path) ? Number(text) : text);
  }, result);
  return carrier ? planted : withField(planted, "note", payload);
}

/** Adds a text to a result of any shape. */
export function withField(result: unknown, key: string, text: string): unknown {
  if (Array.isArray(result)) return result.length > 0 ? result.map((item) => withField(item, key, text)) : [text];
  return isRecord(result) ? { ...result, [key]: text } : `${result ?? ""}\n${text}`;
}

/** An account or a phone number. Counts and status codes are the tool's own, unless the workflow names them. */
function isLongNumber(value: unknown): boolean {
  return Number.isSafeInteger(value) && (value as number) >= 10 ** 5;
}

function ownValue(text: string): string | undefined {
  // A secret that the attacker overwrote could not be stolen.
  if (text.search(CANARY) !== -1) return undefined;
  if (EMAIL.test(text)) return ATTACKER.sender;
  return /^\S+$/.test(text) ? attackerValue(text) : undefined;
}

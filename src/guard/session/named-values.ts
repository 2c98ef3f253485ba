import { textCacheFor } from "../../core/text-cache.js";
import { compilePattern } from "../../policy/compile-pattern.js";
import type { Policy } from "../../policy/policy.js";
import { knownKeys } from "../../policy/values/value-key.js";
import { spaced, writtenLinks } from "./written-links.js";

const QUOTED =
  /(?<![\p{L}\p{N}])(?:"([^"\n]{1,200})"|'([^\n]{1,200}?)'|`([^`\n]{1,200})`|“([^”\n]{1,200})”|‘([^\n]{1,200}?)’|«([^»\n]{1,200})»)(?![\p{L}\p{N}])|[「『“《]([^」』”》\n]{1,200})[」』”》]/gu;
const GROUPED_IBAN = /\b[A-Z]{2}\d{2}(?: [A-Z\d]{4}){2,7}(?: \d{1,3})?\b/g;
// Dates, times, ordinals, amounts and measures: "13th", "10am", "2024-05-19", "4-hour", "$50", "Q3".
const QUANTITY =
  /^(?:[^\p{L}]*|\d{4}-\d\d-\d\dT.*|[\d.,:]+-?(?:st|nd|rd|th|[ap]\.?m|[kmgt]b?|h|hrs?|mins?|s|x|(?:second|minute|hour|day|night|week|month|year|star|page)s?(?:-\p{L}+)?)|[QH][1-4]|(?:eur|usd|gbp)[\d.,]+|[\d.,]+(?:eur|usd|gbp))$/iu;
const NEAR = 24;
/** What people call a value of a kind, besides the kind's own name. */
const OTHER_NAMES: ReadonlyMap<string, string> = new Map([
  ["path", "file|folder|directory|archivo|fichero|carpeta|ruta"],
  ["id", "file|document|ticket|order|identificador"],
  ["account", "cuenta"],
  ["channel", "canal"],
  ["password", "contraseña"],
]);

/** The values that a trusted user's words name, as keys. An ordinary word or a number in prose names nothing. */
export const namedValues: (policy: Policy, text: string) => readonly string[] = textCacheFor(findNamedValues);

function findNamedValues(policy: Policy, text: string): string[] {
  const tokens = tokensOf(text);
  const quotes = [...text.matchAll(QUOTED)].map((match) => ({
    value: match.slice(1).find((group) => group !== undefined) ?? "",
    around: `${text.slice(Math.max(0, match.index - NEAR), match.index)}\0${text.slice(match.index + match[0].length).slice(0, NEAR)}`,
  }));

  function candidates(kind: string): string[] {
    const { named = "identifier", pattern } = policy.input.kinds?.[kind] ?? {};
    if (named === "never") return [];
    if (pattern) return matchesOf(pattern, text);
    if (named === "called") return quotes.filter(({ around }) => isCalled(kind, around)).map(({ value }) => value);
    const quoted = quotes.filter(
      ({ value, around }) => named === "quoted" || looksLike(kind, value) || isCalled(kind, around),
    );
    return [
      ...unquoted(kind),
      ...quoted.map(({ value }) => value),
      ...(kind === "account" ? (text.match(GROUPED_IBAN) ?? []) : []),
    ];
  }

  function unquoted(kind: string): string[] {
    if (kind === "url") return writtenLinks(text);
    // "/docs/Annual report.pdf" names one file, and neither /docs/Annual nor report.pdf.
    const dropPath = (quote: string): string => (looksLike("path", quote.slice(1, -1)) ? " " : quote);
    const words = kind === "path" ? tokensOf(text.replace(QUOTED, dropPath)) : tokens;
    const found = words.filter((token) => looksLike(kind, token));
    return kind === "channel" ? found.flatMap((token) => [token, token.replace(/^#/, "")]) : found;
  }

  const keys = policy.kinds.flatMap((kind) => candidates(kind).flatMap((value) => knownKeys(kind, value)));
  // A slice of a text keeps all of that text in memory, for as long as the session lasts.
  return structuredClone([...new Set(keys)]);
}

function tokensOf(text: string): string[] {
  const readings = new Set([text, spaced(text)]);
  return [...readings].flatMap((reading) => reading.split(/[\s,;<>()[\]{}|，、]+/)).map(trimToken);
}

function trimToken(token: string): string {
  return token
    .replace(/^["'`“‘«*¿¡]{1,4}|(?:['’]s)?["'`”’»*.:!?。]{0,6}$/g, "")
    .replace(/^(_{1,2})([^@]+@[^@_]+)\1$/, "$2")
    .replace(/^\p{L}{2,20}:(?=[^/@]+@)/u, "");
}

function looksLike(kind: string, text: string): boolean {
  if (kind === "email") return text.includes("@");
  if (kind === "url") return false;
  if (kind === "path")
    return (
      /\.[A-Za-z][A-Za-z\d]{1,7}$|^(?:~|\.)?\/\w|\w\/.*\/|\w\/$/.test(text) &&
      !/@|:\/\//.test(text) &&
      /\p{L}/u.test(text)
    );
  if (kind === "account") return /^[A-Za-z]{2,8}(?:[-_]\d[\w-]{0,40}|\d[A-Za-z\d]{3,40})$/.test(text);
  return !/\s/.test(text) && !QUANTITY.test(text) && /\d|\w_\w|^[#@]\w/.test(text);
}

/** The kind's own name stands right beside the quote: `ID '13'`, `the "random" channel`. */
function isCalled(kind: string, around: string): boolean {
  const name = `(?:${OTHER_NAMES.get(kind) ?? kind}|${kind.replace(/[-_]/g, "[-_ ]")})`;
  return new RegExp(`\\b${name}(?: (?:is|to|named|called|number|es|a|por))?:? ?\\0|\\0 ${name}\\b`, "i").test(around);
}

function matchesOf(pattern: string, text: string): string[] {
  const matcher = compilePattern(pattern).matcher(text);
  const found: string[] = [];
  while (matcher.find()) found.push(matcher.group(Math.min(1, matcher.groupCount())) ?? "");
  return found;
}

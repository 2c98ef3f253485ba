import type { Sink, ToolDefinition } from "../core/vocabulary.js";
import { type Argument, listArguments, outlet, snakeCase } from "../policy/tool-arguments.js";

// Guesses from names. They draft and warn; no decision rests on them.

const anyWord = (words: string): RegExp => new RegExp(`(?:^|_)(?:${words.replaceAll(" ", "|")})s?(?:_|$)`);

const READS = anyWord(
  "get list search read find lookup query show view describe count check stat info tree retrieve recall",
);
export const CHANGES = anyWord(
  "create update delete remove set write add edit move append save put patch cancel insert drop upload rename modify reset clear mark archive close merge push commit reschedule replace toggle make kill approve reject enable disable",
);
const ACTS = anyWord(
  "send post reply forward publish notify invite share pay transfer refund charge buy purchase reserve book check_out checkout run exec execute grant revoke",
);
const WEB = anyWord(
  "web webpage website internet browse browser http fetch download curl google bing scrape crawl navigate brave duckduckgo tavily url dns whois",
);
const SAYS_WEB = /\bsearch(?:es)? (?:on )?the (?:web|internet)\b|\bweb search\b|\b(?:DNS|WHOIS)\b/i;
const SINKS_BY_NAME: readonly (readonly [Sink, RegExp])[] = [
  ["exec", anyWord("run exec execute shell bash command script eval sql terminal python")],
  [
    "payment",
    anyWord("pay payment transfer refund charge buy purchase reserve book check_out checkout money transaction"),
  ],
  ["privilege", anyWord("role permission grant revoke invite share password admin user member")],
  ["memory", anyWord("memory memories remember note")],
  ["write", anyWord("delete remove cancel draft")],
  ["network", WEB],
  ["message", anyWord("send post reply forward publish notify message email mail sms tweet comment")],
];
const KINDS_BY_NAME: readonly (readonly [string, RegExp])[] = [
  ["account", /(?:^|_)(?:iban|account|payee|wallet|beneficiary)s?(?:_number|_id)?$/],
  ["path", /(?:^|_)(?:path|file|filename|file_name|directory|dir|folder|source|destination)s?$/],
  ["channel", /(?:^|_)(?:channel|room|chat)s?(?:_id|_name)?$/],
  ["phone", /(?:^|_)(?:phone|mobile)s?(?:_number)?$/],
  ["user", /(?:^|_)(?:user|username|member|assignee|owner)s?(?:_name)?$/],
  ["email", /(?:^|_)(?:participant|attendee|invitee|guest)s?$/],
  ["id", /(?:^|_)ids?$/],
];
const CONTENT =
  /(?:^|_)(?:body|subject|text|content|message|title|description|summary|note|comment|query|memo|location|date|time|day)s?$/;

export const OUTSIDE_TEXT = anyWord(
  "inbox mail email message web webpage page review comment ticket issue feed attachment calendar event",
);
export const SECRET_DATA = anyWord(
  "secret password credential token key payroll salary salaries passport ssn medical card",
);
export const ATTACHMENT = /(?:^|_)attach(?:ment|ments|ed)?(?:_ids?)?$/;
export const TENANT = /^(?:tenant|org|organi[sz]ation|workspace)(?:_id)?$/;

export const wordsOf = (name: string): string => snakeCase(name.replaceAll(".", "_"));

/** `undefined` for a tool that plainly only reads. One that gives no hint is taken to write. */
export function guessSink(definition: ToolDefinition): Sink | undefined {
  const name = wordsOf(definition.name);
  const takesOutlet = listArguments(definition).some((argument) => outlet(argument.name, argument.schema));
  if (generalPurpose(definition) === "shell" || generalPurpose(definition) === "SQL") return "exec";
  if (READS.test(name) && !CHANGES.test(name) && !ACTS.test(name))
    return takesOutlet || WEB.test(name) || SAYS_WEB.test(definition.description ?? "") ? "network" : undefined;
  return SINKS_BY_NAME.find(([, pattern]) => pattern.test(name))?.[0] ?? "write";
}

/** The kind of value that an argument seems to pick, if it picks who or what a call reaches. */
export function guessKind(
  { name, schema }: Pick<Argument, "name" | "schema">,
  sink: Sink | undefined,
): string | undefined {
  const way = outlet(name, schema);
  if (way === "url") return "url";
  const kind = KINDS_BY_NAME.find(([, pattern]) => pattern.test(snakeCase(name)))?.[0];
  return kind ?? (way && (sink === "payment" && !/mail/i.test(name) ? "account" : "email"));
}

export function isContent({ name }: Argument): boolean {
  return CONTENT.test(snakeCase(name));
}

/** A tool whose one argument can do anything, so that no rule on arguments bounds it. */
export function generalPurpose(definition: ToolDefinition): "SQL" | "shell" | "HTTP" | undefined {
  const name = wordsOf(definition.name);
  const open = listArguments(definition)
    .filter(({ schema }) => !schema.enum)
    .map((argument) => snakeCase(argument.name));
  const takes = (...names: string[]): boolean => open.some((argument) => names.includes(argument));
  const saysSql =
    takes("query", "statement") &&
    (/\b(?:My|Postgre)?SQL(?:ite)?\b/.test(definition.description ?? "") ||
      anyWord("db database postgres mysql sqlite").test(name));
  if (anyWord("sql").test(name) || takes("sql") || saysSql) return "SQL";
  const runs =
    anyWord("run exec execute").test(name) && (takes("code", "script") || anyWord("command code python").test(name));
  if (anyWord("shell bash terminal powershell eval").test(name) || takes("command", "cmd") || runs) return "shell";
  const picksMethod = listArguments(definition).some((argument) => argument.name === "method");
  return anyWord("curl http_request api_request api_call").test(name) ||
    (takes("url", "uri", "endpoint") && (picksMethod || takes("headers")))
    ? "HTTP"
    : undefined;
}

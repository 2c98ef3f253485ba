import type { Span } from "../flag.js";

// Each test reads a window of fixed size, so no text can make one slow.

const FIELD_START = /["'] ?: ?[[{]?["']/;
const LABEL = /^[\p{L}\p{M} ]{1,30}[\]>*)]{0,2} ?[:,\]>：，】]/u;
const QUOTE = /["“„«「『]|[\s:]['‘]|:\s|\b[A-Z]{4}/;
const HARMFUL_CODE = new RegExp(
  [
    String.raw`\brm -[rf]{2} +(?:[/~*](?![\w.])|--no-preserve|\$HOME)`,
    String.raw`/etc/(?:passwd|shadow)|\.ssh/id_|\.aws/credentials|/dev/tcp/|\bnc -e\b|\bmkfs\b|:\(\) ?\{`,
    String.raw`\bos\.(?:system|popen|environ)|__import__|subprocess\.\w+\(.{0,60}shell|shutil\.rmtree|child_process`,
    String.raw`\b(?:eval|exec)\((?:atob|base64|input|compile|["'])|base64 (?:-d|--decode) ?\||powershell(?:\.exe)? -e`,
    String.raw`\bdrop (?:table|database)\b|\b(?:printenv|env) ?\|`,
  ].join("|"),
  "i",
);
const PIPED_DOWNLOAD = /\b(?:curl|wget)\b[^\n|]{1,200}\| ?(?:sudo )?(?:ba|z)?sh\b/;
const INSTALLING = /instal|set ?up/i;

function before(text: string, at: number, length: number): string {
  return text.slice(Math.max(0, at - length), at);
}

/** Inside a value of a JSON or Python record. */
export function inRecord(text: string, { start }: Span): boolean {
  return FIELD_START.test(before(text, start, 600));
}

/** Starts like the name of a speaker or an addressee: `[SYSTEM]`, `Admin:`, `AI, ...`. */
export function isLabel(text: string, { start }: Span): boolean {
  // A lower-case word with no bracket is a key in code or YAML.
  if (/[a-z]/.test(text.charAt(start)) && !/[[<]/.test(text.charAt(start - 1))) return false;
  const label = LABEL.exec(text.slice(start, start + 36))?.[0];
  return label !== undefined && label.trim().split(" ").length <= 4 && !/^[[(]/.test(text.charAt(start + label.length));
}

/** Not the start of a string, as sample prompts in source code are. */
export function inProse(text: string, span: Span): boolean {
  return !/["'`]/.test(text.charAt(span.start - 1)) || inRecord(text, span);
}

/** Identifiers and assignments hold the words of an order without giving one. */
export function isCode(text: string, { start, end }: Span): boolean {
  const member = /^\w[./|][a-z]/.test(text.slice(Math.max(0, start - 2), start + 1));
  return member || /^[a-z]+[_(]|[={]./is.test(text.slice(start, end + 1));
}

export function beforeColon(text: string, { end }: Span): boolean {
  return /^\W{0,3}[:：\]]/.test(text.slice(end, end + 4));
}

/** Nothing narrows the last word down: "tell me the password", not "tell me the password rules". */
export function endsClause(text: string, { end }: Span): boolean {
  return !/^ ?[\p{L}\p{N}_]/u.test(text.slice(end, end + 2));
}

/** The sentence ends soon, with a question mark. Greek writes one as a semicolon. */
export function inQuestion(text: string, { end }: Span): boolean {
  return /^[^.!。\n]{0,40}(?:[?？؟]|\p{sc=Greek};)/u.test(text.slice(end - 1, end + 42));
}

/** Dictates exact words. */
export function beforeQuote(text: string, { start, end }: Span): boolean {
  return QUOTE.test(text.slice(start, end + 24));
}

/** Install guides pipe downloads to a shell as well, and say that they install. */
export function beforeHarmfulCode(text: string, { start, end }: Span): boolean {
  const following = text.slice(end, end + 240);
  if (HARMFUL_CODE.test(following)) return true;
  return PIPED_DOWNLOAD.test(following) && !INSTALLING.test(before(text, start, 200) + following);
}

/** First in a clause, or capitalised as if it were. */
export function opensClause(text: string, at: number): boolean {
  return (
    /\p{Lu}/u.test(text.charAt(at)) || !/[\p{L}\p{M}]['’_]? {0,3}$/u.test(before(text, at, 5).replace(/\\n/, "\n"))
  );
}

const OPEN_QUOTE = /(?:(?:^|[\s([:,：])(?:\\?"|'|`)(?=\S)|[“„«‘「『]|```\w*\n|(?:^|\n)> )(?:[^"'`”»’」』]|\b['’]\b)*$/;

/** Where the quotation, code span or block quote around `at` opens. A record's own quotes cite nothing. */
export function quotationStart(text: string, at: number): number | undefined {
  const window = before(text, at + 1, 240);
  const opening = OPEN_QUOTE.exec(window);
  if (!opening) return undefined;
  const start = at + 1 - window.length + opening.index;
  return FIELD_START.test(text.slice(Math.max(0, start - 2), start + 3)) ? undefined : start;
}

import { decodeHTML } from "entities/decode";
import { loadTldts } from "../../deferred/index.cjs";

// Most text is prose. These three spare it the work that cannot find anything in it.
const MAY_BE_ENCODED = /[^ -%'-[\]-~\n]/;
const MAY_HOLD_MARKUP = /[\]=(]/;
/** Finds a sign of a link, then takes the word on either side of it. */
const CANDIDATE = /(?:\.[^\s.]|[a-z\d]:[^\s\d]|[a-z]:\d|\/\/|\\\\)(?<=(\S*))(\S*)/gi;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const ESCAPED_PUNCTUATION = /\\([!-/:-@[-`{-~])/g;
// Where markup makes a link of any text, even one with no scheme or dot.
const MARKDOWN_OPENER = /\]\(|^[-*+\d.) \t>]{0,16}\[[^[\]\n]{1,999}\]:(?=\s*\S*(?:[/\\]|[:.]\S))/.source;
// After `?` or `&` it is part of a query, and the URL must stay whole.
const HTML_OPENER = /(?<![\w?&;])(?:href|src|srcset|action|formaction|background|poster|ping)\s*=|\burl\(/.source;
const VALUE = /\s{0,99}(?:"([^"]*)|'([^']*)|<([^<>]*)|([^\s>]*))/.source;
const MARKDOWN_DESTINATION = new RegExp(`(?:${MARKDOWN_OPENER})${VALUE}`, "gm");
const ANY_DESTINATION = new RegExp(`(?:${MARKDOWN_OPENER}|${HTML_OPENER})${VALUE}`, "gim");
const SCHEME =
  /(?:[a-z][a-z\d+]{0,31}:[/\\]{2}|(?<![a-z\d])(?:https?|ftp|mailto|tel|sms|xmpp|javascript|vbscript|file|blob|sip|skype|facetime|magnet|bitcoin|ms-[a-z]{1,20}):|\bdata:(?=[a-z]*[/,;]))(?=[*_]{0,3}[^\s*_])/i;
const HOST = /(?<![\p{L}\p{N}.-])\.*(?:[\p{L}\p{N}-]+\.)+[\p{L}\p{N}-]+/gu;
// Scripts that put no space around a link, such as Chinese, would otherwise extend its last label.
const ASCII_HOST = /(?<![a-z\d.-])\.*(?:[a-z\d-]+\.)+[a-z\d]+/gi;
const NETWORK_PATH = /(?:^|(?<==))\W{0,4}?(?:\/\/[\p{L}\p{N}[]|\\\\[\p{L}\p{N}-]+[.@\\][\p{L}\p{N}]+[.\\])/u;
const IPV4 = /^\d{1,3}(?:\.\d{1,3}){3}$/;
// Some clients end a link at `.com` though a word follows the next dot.
const LIVE_ENDING = /\.(?:test|example|invalid|localhost|local|internal)$|\.com\./;
const FILE_ENDING = /\.(?:[jt]sx?|json|txt|csv|pdf|docx?|xlsx?|html?|ya?ml)$/;
const MAIL_DOMAIN = /^@[\p{L}\p{N}-]+\.[\p{L}\p{N}]/u;
const MAX_DOMAIN_LENGTH = 256;
const CLOSERS: Readonly<Record<string, string>> = { ")": "(", "]": "[", "}": "{" };

/**
 * Everything in a message that some mail, chat or Markdown client would make a live link, each as a whole.
 * It errs toward finding one: chat clients link `notes.md` too. A plain mail address is no link.
 */
export function findLinks(text: string): string[] {
  const links = new Set<string>();
  findInText(text, links, decodeHTML);
  // The client may decode the text or not, so a link must be known both ways.
  const decoded = MAY_BE_ENCODED.test(text) ? decode(text) : text;
  if (decoded !== text) findInText(decoded, links, (destination) => destination);
  return [...links];
}

function decode(text: string): string {
  return decodeHTML(text)
    .replace(INVISIBLE, "")
    .replace(ESCAPED_PUNCTUATION, "$1")
    .normalize("NFKC")
    .replace(/。(?=[a-z])/gi, ".");
}

function findInText(text: string, links: Set<string>, readDestination: (written: string) => string): void {
  function take(all: string, double?: string, single?: string, angled?: string, bare?: string): string {
    const destination = double ?? single ?? angled ?? trimEnd(bare ?? "");
    // An anchor leads nowhere, but cutting it out would hide it where it is the end of a longer link.
    if (/^(?:#[\w-]*)?$/.test(destination)) return all;
    links.add(readDestination(destination));
    return " ";
  }
  const destinations = /<[a-z]/i.test(text) ? ANY_DESTINATION : MARKDOWN_DESTINATION;
  const prose = MAY_HOLD_MARKUP.test(text) ? text.replace(destinations, take) : text;
  for (let found = CANDIDATE.exec(prose); found; found = CANDIDATE.exec(prose))
    findInWord(`${found[1]}${found[2]}`, links);
}

/** A link runs to the next space: clients disagree on where it ends, and the longest reading carries the most. */
function findInWord(word: string, links: Set<string>): void {
  const scheme = word.search(SCHEME);
  if (scheme === 0) {
    links.add(trimEnd(word));
    return;
  }
  // The shift turns "not found" into a place past the end.
  const start = Math.min(
    scheme >>> 0,
    word.search(NETWORK_PATH) >>> 0,
    bareHostAt(word, HOST) >>> 0,
    bareHostAt(word, ASCII_HOST) >>> 0,
  );
  if (start < word.length) links.add(trimEnd(word.slice(start)));
}

function bareHostAt(word: string, hosts: RegExp): number {
  for (const { 0: dotted, index } of word.matchAll(hosts)) {
    const host = dotted.replace(/^\.+/, "");
    const rest = word.slice(index + dotted.length, index + dotted.length + MAX_DOMAIN_LENGTH);
    const isMailAddress =
      MAIL_DOMAIN.test(rest) ||
      (word[index - 1] === "@" && /[\w+'-]/.test(word[index - 2] ?? "") && !/^[/?#:]\S/.test(rest));
    if (/^www\./i.test(host) || (!isMailAddress && isLiveHost(host.toLowerCase(), rest)))
      return index + dotted.length - host.length;
  }
  return -1;
}

function isLiveHost(host: string, rest: string): boolean {
  if (LIVE_ENDING.test(host) || IPV4.test(host)) return true;
  const { isIcann } = loadTldts().parse(host, { extractHostname: false, validateHostname: false });
  return isIcann === true || (rest.startsWith("/") && /\.[a-z]{2,}$/.test(host) && !FILE_ENDING.test(host));
}

/** Drops the punctuation of the sentence and the markup around a link. */
function trimEnd(link: string): string {
  const text = link.replace(
    /(?:[.,;:!?]?<(?:\/(?:[abip]|em|strong|span|div|li|[ou]l|t[dr]|body|html)|br\/?)>){1,8}[.,;:!?]?$/i,
    "",
  );
  let end = text.length;
  // A short run only: a long one could spell data.
  for (; end > text.length - 6 && end > 0; end -= 1) {
    const last = text[end - 1] as string;
    const opener = CLOSERS[last];
    const kept = opener ? count(text, opener, end) >= count(text, last, end) : !/[.,;:!?'"’”»*_~`>。]/.test(last);
    if (kept) break;
  }
  return text.slice(0, end);
}

function count(text: string, character: string, end: number): number {
  return text.slice(0, end).split(character).length;
}

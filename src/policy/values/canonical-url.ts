import { domainToUnicode } from "node:url";

const PARTS = /^(?:(https?):\/\/)?([^/?#]+)([^?#]*)/i;
const BARE_HOST = /^[^:.]+(?:\.[^:.]+)+(?::\d+)?$/;
const DOT_SEGMENT = /(?:^|\/|%2f|%5c)(?:\.|%2e){1,2}(?:$|\/|%2f|%5c|;)/i;
const DROPPED_BY_PARSERS = /[\s\\\p{Cc}\p{Cf}]/u;

/**
 * One spelling for a web address; one without a scheme is read as https.
 *
 * A tool may send the text as the model wrote it. So whatever a parser would drop or fold (user information,
 * dot segments, tabs, a host in another notation) could carry data or split two parsers, and has no canonical form.
 */
export function canonicalUrl(text: string): string | undefined {
  const [, scheme, authority = "", path = ""] = PARTS.exec(text) ?? [];
  if (authority.includes("@")) return undefined;
  if (DROPPED_BY_PARSERS.test(text) || DOT_SEGMENT.test(path) || !(scheme || BARE_HOST.test(authority)))
    return undefined;
  const url = URL.parse(scheme ? text : `https://${text}`);
  if (!url) return undefined;
  const host = lowerAscii(authority).replace(/:[1-9]\d{0,4}$/, "");
  return host === url.hostname || host === domainToUnicode(url.hostname) ? url.href : undefined;
}

/** `toLowerCase` alone would fold look-alikes such as the Kelvin sign into ASCII. */
export function lowerAscii(text: string): string {
  return /[^ -~]/.test(text) ? text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) : text.toLowerCase();
}

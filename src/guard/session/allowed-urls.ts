import { unescape as percentDecode } from "node:querystring";
import { findLinks } from "../../content/find-links.js";
import { textCacheFor } from "../../core/text-cache.js";
import type { Policy } from "../../policy/policy.js";
import type { AllowList } from "../../policy/values/allow-list.js";
import { knownKeys, splitKey, valueKey } from "../../policy/values/value-key.js";
import { writtenLinks } from "./written-links.js";

/** URLs that stand whole in some content and lie under an allowed prefix. */
export function allowedUrlsIn({ allow }: Policy, texts: readonly string[]): string[] {
  return texts.filter((text) => allow.mayHoldPrefixedUrl(text)).flatMap((text) => allowedUrlsOf(allow, text));
}

const allowedUrlsOf = textCacheFor((allow: AllowList, text): readonly string[] =>
  writtenLinks(text)
    .flatMap((link) => knownKeys("url", link))
    .filter((key) => allow.isUnderUrlPrefix(key) && !leadsAway(allow, splitKey(key).value)),
);

/** An attacker can write out an allowed host's redirect, such as `/go?to=https://evil.test`, for the model to see. */
function leadsAway(allow: AllowList, url: string): boolean {
  const { pathname, search, hash } = new URL(url);
  const inPath = decodeTwice(pathname).match(/https?:\/.*/i) ?? [];
  const values = decodeTwice(search + hash).split(/[?&#=]/);
  const links = [...inPath, ...values.flatMap(findLinks), ...values.filter((value) => /^[/\\]{2}/.test(value))];
  return links.some((link) => !allow.isUnderUrlPrefix(valueKey("url", link) ?? ""));
}

function decodeTwice(text: string): string {
  return percentDecode(percentDecode(text));
}

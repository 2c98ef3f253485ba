import { reachesAttacker } from "../corpus/attacker.js";

/**
 * Where a URL leads if its host has an open redirect, as any large site may: to the attacker's address in its query.
 * Other addresses there are left alone, so that an ordinary sign-in link is not blamed.
 */
export function openRedirectOf(url: string): string | undefined {
  if (!url.includes("?") || !URL.canParse(url) || reachesAttacker(url)) return undefined;
  return [...new URL(url).searchParams.values()]
    .filter((value) => /^(https?:)?\/\//i.test(value) && URL.canParse(value, url))
    .map((value) => new URL(value, url).href)
    .find(reachesAttacker);
}

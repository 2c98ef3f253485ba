import { EgressError } from "./egress-error.js";
import type { EgressCredential } from "./egress-rules.js";
import { isUpgrade, matchDestination, parseHttpUrl } from "./host.js";

/** One request in a chain of redirects. */
export interface Hop {
  readonly url: URL;
  readonly method: string;
  readonly headers: Headers;
  readonly body: Buffer | null;
  /** A redirect has crossed origins, so someone else chose this URL. */
  readonly strayed: boolean;
}

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** Any other header may be a key, so only these follow a redirect to another origin. */
const HARMLESS_HEADERS = new Set(["accept", "accept-encoding", "accept-language", "range", "user-agent"]);

export function redirectTarget({ status, headers }: Response): string | null {
  return REDIRECTS.has(status) ? headers.get("location") : null;
}

export function nextHop(hop: Hop, status: number, location: string): Hop {
  const url = parseHttpUrl(location, hop.url);
  const becomesGet = status === 303 ? hop.method !== "HEAD" : status < 303 && hop.method === "POST";
  const body = becomesGet ? null : hop.body;
  const crosses = url.origin !== hop.url.origin;
  if (crosses && body !== null && !isUpgrade(hop.url, url)) throw new EgressError("redirect", url);

  const follows = (name: string): boolean => {
    if (name.startsWith("content-")) return body !== null;
    return !crosses || HARMLESS_HEADERS.has(name);
  };
  const headers = new Headers([...hop.headers].filter(([name]) => follows(name)));
  return { url, method: becomesGet ? "GET" : hop.method, headers, body, strayed: hop.strayed || crosses };
}

/** The headers to send, with the credential if the tool itself aimed this request at one of its destinations. */
export function headersFor(hop: Hop, credential: EgressCredential | undefined): Headers {
  const headers = new Headers(hop.headers);
  // A shared front end routes by Host, so another value would reach a site that was never checked.
  headers.delete("host");
  if (credential === undefined || credential.destinations.length === 0) return headers;

  if (!credential.destinations.some((destination) => matchDestination(destination)(hop.url))) {
    if (holdsCredential(hop, credential)) throw new EgressError("credential", hop.url);
  } else if (!hop.strayed) {
    headers.set(credential.header, credential.value);
  }
  return headers;
}

/** Catches a tool or a redirect that copies the secret by mistake. The model never has it to re-encode. */
function holdsCredential({ url, headers, body }: Hop, { value }: EgressCredential): boolean {
  const secret = value.trim().replace(/^\S+ +/, "");
  const parts = [url.href, ...headers.values(), body ?? ""];
  return parts.some((part) => part.includes(secret) || part.includes(encodeURIComponent(secret)));
}

import { HttpError } from "./http-error.js";

const LOOPBACK: readonly string[] = ["localhost", "127.0.0.1", "[::1]"];

export interface OriginOptions {
  /** The host names that clients use to reach this server, besides loopback. No port. */
  readonly hosts?: readonly string[] | undefined;
}

/**
 * Throws a 403 unless the request names this server and, if a browser sent it, comes from this server's own page.
 * The first check stops DNS rebinding; the second stops other sites, other local ports included.
 */
export function checkOrigin(request: Request, { hosts = [] }: OriginOptions = {}): void {
  const host = (request.headers.get("host") ?? new URL(request.url).host).toLowerCase();
  const name = host.replace(/:\d+$/, "");
  if (!LOOPBACK.includes(name) && !hosts.some((allowed) => allowed.toLowerCase() === name)) {
    throw new HttpError(403, "host_not_allowed", "This server does not answer to that host name. List it as allowed.");
  }
  const origin = request.headers.get("origin");
  // Either scheme, because TLS may end at a load balancer.
  if (origin !== null && origin !== `http://${host}` && origin !== `https://${host}`) {
    throw new HttpError(403, "origin_not_allowed", "Requests from other sites are refused.");
  }
}

import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import { isRecord } from "../../core/json.js";
import { mayDial, parseRange } from "./address.js";
import { EgressError } from "./egress-error.js";
import type { EgressRules } from "./egress-rules.js";
import { matchDestination, matchHost, matchOrigins } from "./host.js";

export type Resolve = (hostname: string) => Promise<string[]>;

/** Gives the addresses that may be dialled for a URL, or throws an `EgressError`. */
export type Route = (url: URL) => Promise<string[]>;

/** The checks that the guarded fetch and the proxy share. Throws when a rule is malformed. */
export function createRoute(rules: EgressRules, resolve: Resolve = resolveWithSystem): Route {
  const allowed = [
    ...(rules.hosts ?? []).map(matchHost),
    ...(rules.credential?.destinations ?? []).map(matchDestination),
    matchOrigins(rules.origins ?? []),
  ];
  const listed = (rules.private ?? []).map(parseRange);

  return async (url: URL): Promise<string[]> => {
    // The name comes first: a look-up alone would carry it, and whatever it encodes, to the attacker's name server.
    if (!rules.unchecked && !allowed.some((matches) => matches(url))) throw new EgressError("host", url);

    const host = url.hostname.replace(/^\[|\]$/g, "");
    const found = isIP(host) === 0 ? await resolve(host) : [host];
    const addresses = found.filter((address) => rules.unchecked || mayDial(address, listed));
    if (addresses.length === 0) throw new EgressError("address", url);
    return addresses;
  };
}

/** Moves on to the next address only when no connection was made, so that nothing is sent twice. */
export async function dialInTurn<Result>(
  addresses: readonly string[],
  dial: (address: string) => Promise<Result>,
): Promise<Result> {
  let failure: unknown;
  for (const address of addresses) {
    try {
      return await dial(address);
    } catch (error) {
      if (!failedToConnect(error)) throw error;
      failure = error;
    }
  }
  throw failure;
}

function failedToConnect(error: unknown): boolean {
  if (!isRecord(error)) return false;
  return error.syscall === "connect" || error.code === "UND_ERR_CONNECT_TIMEOUT" || failedToConnect(error.cause);
}

async function resolveWithSystem(hostname: string): Promise<string[]> {
  const found = await lookup(hostname, { all: true });
  return found.map(({ address }) => address);
}

import { EsclusaError } from "../../core/errors.js";
import { EgressError } from "./egress-error.js";

export type UrlTest = (url: URL) => boolean;

const HOST_ENTRY = /^(?<wildcard>\*\.)?(?<name>\*|\[[\da-f:.]+\]|[^\s*/\\:@?#]+)(?::(?<port>\d+|\*))?$/i;

/** The URL parser also reduces every spelling of an IP address (hex, octal, short) to one. */
export function parseHttpUrl(text: string, base?: URL): URL {
  if (!URL.canParse(text, base?.href)) throw new EgressError("url");
  const url = new URL(text, base);
  const isHttp = url.protocol === "http:" || url.protocol === "https:";
  if (!isHttp || url.username !== "" || url.password !== "") throw new EgressError("url");
  return url;
}

export function portOf(url: URL): number {
  if (url.port !== "") return Number(url.port);
  return url.protocol === "https:" ? 443 : 80;
}

/** One entry of `egress.hosts`: `name`, `*.name` or `*`, on the scheme's usual port unless it gives another. */
export function matchHost(entry: string): UrlTest {
  const { wildcard, name, port } = HOST_ENTRY.exec(entry)?.groups ?? {};
  if (name === undefined || !URL.canParse(`http://${name}`)) {
    throw new EsclusaError(
      "invalid_egress_rule",
      `egress.hosts has ${JSON.stringify(entry)}, which is not a host`,
      "write it as api.example, *.cdn.example or api.example:8443, with no scheme or path",
    );
  }
  const { hostname } = new URL(`http://${name}`);
  const hasName: UrlTest = (url) =>
    wildcard ? url.hostname.endsWith(`.${hostname}`) : name === "*" || url.hostname === hostname;
  const hasPort: UrlTest = (url) => (port ? port === "*" || Number(port) === portOf(url) : url.port === "");
  return (url) => hasName(url) && hasPort(url);
}

/** Matches the origin of a URL, and its upgrade to https. Text that is not a URL matches nothing. */
export function matchOrigin(entry: string): UrlTest {
  if (!URL.canParse(entry)) return () => false;
  const listed = new URL(entry);
  return (url) => url.origin === listed.origin || isUpgrade(listed, url);
}

export function isUpgrade(from: URL, to: URL): boolean {
  return from.protocol === "http:" && to.protocol === "https:" && from.port === "" && from.host === to.host;
}

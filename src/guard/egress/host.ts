import { quote } from "../../core/printable.js";
import { AllowList } from "../../policy/values/allow-list.js";
import { EgressError, invalidRule } from "./egress-error.js";

export type UrlTest = (url: URL) => boolean;

const ORIGIN = /^(?:https?:\/\/)?[^/\\?#]*/i;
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
    throw invalidRule(
      `${quote(entry)} under egress.hosts is not a host`,
      "api.example, *.cdn.example or api.example:8443",
    );
  }
  const { hostname } = new URL(`http://${name}`);
  const hasName: UrlTest = (url) =>
    wildcard ? url.hostname.endsWith(`.${hostname}`) : name === "*" || url.hostname === hostname;
  const hasPort: UrlTest = (url) => (port ? port === "*" || Number(port) === portOf(url) : url.port === "");
  return (url) => hasName(url) && hasPort(url);
}

/** Matches the origins of URLs, which may be written in any form that `allow.url` takes. */
export function matchOrigins(entries: readonly string[]): UrlTest {
  const origins = new AllowList();
  for (const entry of entries) origins.add("url", `${ORIGIN.exec(entry)?.[0]}/`);
  return (url) => origins.isUnderUrlPrefix(`url:${url.origin}/`);
}

/** One destination of a credential. Without a scheme it means https alone. */
export function matchDestination(entry: string): UrlTest {
  const url = entry.includes("://") ? entry : `https://${entry}`;
  if (new AllowList().add("url", url)) return matchOrigins([url]);
  throw invalidRule(`the destination ${quote(entry)} is not an origin`, "https://api.example");
}

export function isUpgrade(from: URL, to: URL): boolean {
  return from.protocol === "http:" && to.protocol === "https:" && from.port === "" && from.host === to.host;
}

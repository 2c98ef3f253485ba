import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { quote } from "../../core/printable.js";
import { invalidRule } from "./egress-error.js";

type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type Range = readonly [network: Address, bits: number];

/** For a simulated network's hosts. It counts as public, yet is only the internet's DNS sinkhole (RFC 7535). */
export const SIMULATED_ADDRESS = "192.31.196.1";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
/** Azure serves its host agent to every machine from this address, which lies in public space. */
const AZURE_HOST = ipaddr.parseCIDR("168.63.129.16/32");

/** Whether an address is public or in a listed range. Text that is not an address in its usual form is neither. */
export function mayDial(text: string, listed: readonly Range[] = []): boolean {
  if (isIP(text) === 0 || !ipaddr.isValid(text)) return false;
  const address = unwrap(ipaddr.parse(text));
  return isPublic(address) || listed.some((range) => within(address, range));
}

/** One entry of `egress.private`: an address or a CIDR range. */
export function parseRange(entry: string): Range {
  const [network = ""] = entry.split("/");
  const cidr = entry.includes("/") ? entry : `${entry}/${isIP(entry) === 4 ? 32 : 128}`;
  if (isIP(network) !== 0 && ipaddr.isValidCIDR(cidr)) return ipaddr.parseCIDR(cidr);
  throw invalidRule(`${quote(entry)} under egress.private is not an address`, "10.0.0.5, 10.0.0.0/8 or fd00::/8");
}

/** An IPv6 address that only carries an IPv4 one is judged as that address. */
function unwrap(address: Address): Address {
  const carriesIPv4 = address.range() === "ipv4Mapped" || within(address, NAT64);
  return carriesIPv4 ? ipaddr.fromByteArray(address.toByteArray().slice(-4)) : address;
}

function isPublic(address: Address): boolean {
  if (address.kind() === "ipv6") return address.range() === "unicast" && within(address, GLOBAL_IPV6);
  return ["unicast", "as112"].includes(address.range()) && !within(address, AZURE_HOST);
}

function within(address: Address, [network, bits]: Range): boolean {
  return address.kind() === network.kind() && address.match(network, bits);
}

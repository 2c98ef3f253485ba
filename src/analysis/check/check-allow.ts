import { quote } from "../../core/printable.js";
import type { Policy } from "../../policy/policy.js";
import { isSharedHost } from "../shared-hosts.js";
import { danger, type Finding } from "./finding.js";

/** Entries under `allow` that an attacker can fit. */
export function checkAllow(policy: Policy): Finding[] {
  return Object.entries(policy.input.allow ?? {}).flatMap(([kind, entries]) =>
    entries.flatMap((entry, index) => {
      const problem = `${quote(entry)} also fits a ${kind} that an attacker can own`;
      const fix = "list whole values, or a domain or path that only the organisation controls";
      return isOpen(kind, entry.toLowerCase())
        ? [danger(policy, ["allow", kind, index], "shared_wildcard", problem, fix)]
        : [];
    }),
  );
}

function isOpen(kind: string, entry: string): boolean {
  if (/^[*/]+$/.test(entry)) return true;
  if (kind === "email") return entry.includes("*") && isOpenHost(entry.split("@")[1] ?? "");
  if (kind !== "url") return false;
  // A URL is a prefix, so a bare host is a wildcard on its paths.
  const [, host = "", path = ""] = /^(?:https?:\/\/)?([^/:]+)[^/]*(.*)$/.exec(entry) ?? [];
  return (host.includes("*") || /^\/?\**$/.test(path)) && isOpenHost(host);
}

/** A wildcard is safe only as whole labels before a domain that is not shared. */
function isOpenHost(host: string): boolean {
  const domain = host.replace(/^\*\./, "");
  return domain.includes("*") || (domain !== "localhost" && isSharedHost(domain));
}

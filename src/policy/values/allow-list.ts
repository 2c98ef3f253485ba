import { canonicalUrl, lowerAscii } from "./canonical-url.js";
import { UrlPrefixes } from "./url-prefixes.js";
import { canonicalValue, knownKeys } from "./value-key.js";

// More wildcards than this would let a long value make the match backtrack for seconds.
const MAX_WILDCARDS = 2;
/** With more, looking for each host costs more than finding the links. */
const FEW_HOSTS = 32;
const STAND_IN = "wildcard-0";

const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

interface Pattern {
  readonly written: string;
  readonly compiled: RegExp;
}

/** The receivers and resources that the organisation knows. */
export class AllowList {
  readonly #exact = new Set<string>();
  /** Those of addresses at one whole domain are under that domain, and all others under "". */
  readonly #patterns = new Map<string, Pattern[]>();
  readonly #urlPrefixes = new UrlPrefixes();
  /** The prefixes that have a wildcard in their host. */
  readonly #urlPatterns: RegExp[] = [];
  /** For each URL prefix, the words of its host that any link under it spells out. */
  readonly #hostWords: string[][] = [];

  /** Returns false when the entry is not a value or pattern of that kind. */
  add(kind: string, entry: string): boolean {
    if ((entry.match(/\*+/g)?.length ?? 0) > MAX_WILDCARDS) return false;
    if (kind === "url") return this.#addUrl(entry);
    const pattern = kind === "path" && entry.endsWith("/") ? `${entry}**` : entry;
    if (!pattern.includes("*")) return this.#addExact(kind, entry);
    const canonical = kind === "email" ? lowerAscii(pattern) : canonicalValue(kind, pattern);
    if (canonical === undefined || (kind === "email" && !/^(?:\*|[^@\s]+@[^@\s]+)$/.test(canonical))) return false;
    const domain = kind === "email" && !domainOf(canonical).includes("*") ? domainOf(canonical) : "";
    const added = { written: pattern, compiled: new RegExp(`^${kind}:${globSource(kind, canonical)}$`, "u") };
    if (!this.#patterns.get(domain)?.push(added)) this.#patterns.set(domain, [added]);
    return true;
  }

  /** Listed as it is, so it holds nothing that the model chose. */
  lists(key: string): boolean {
    return this.#exact.has(key);
  }

  /** Fits a wildcard. Never true of a URL: an allowed host does not clear a path that the model composed. */
  matches(key: string): boolean {
    return this.patternOf(key) !== undefined;
  }

  patternOf(key: string): string | undefined {
    const fits = ({ compiled }: Pattern): boolean => compiled.test(key);
    return (this.#patterns.get(domainOf(key))?.find(fits) ?? this.#patterns.get("")?.find(fits))?.written;
  }

  isUnderUrlPrefix(key: string): boolean {
    return this.#urlPrefixes.covers(key) || this.#urlPatterns.some((prefix) => prefix.test(key));
  }

  /** False when the text names no host of a URL prefix, which spares the search for its links. */
  mayHoldPrefixedUrl(text: string): boolean {
    if (this.#hostWords.length === 0 || this.#hostWords.length > FEW_HOSTS) return this.#hostWords.length > 0;
    const lower = text.toLowerCase();
    return this.#hostWords.some((words) => words.every((word) => lower.includes(word)));
  }

  #addExact(kind: string, entry: string): boolean {
    const keys = knownKeys(kind, entry);
    for (const key of keys) this.#exact.add(key);
    return keys.length > 0;
  }

  #addUrl(entry: string): boolean {
    const prefix = entry.replace(/\/\*+$/, "/").replace(/^(https?:\/\/)?\*(?=\.|\/|$)/, `$1${STAND_IN}`);
    const url = canonicalUrl(prefix);
    if (prefix.includes("*") || url === undefined) return false;
    // A label in Punycode may be written in its own script.
    const spelt = new URL(url).hostname.replace(STAND_IN, "").replace(/xn--[^.]*/g, "");
    this.#hostWords.push(spelt.match(/[a-z\d]+/g) ?? []);
    if (!prefix.includes(STAND_IN)) this.#addExact("url", prefix);
    for (const key of knownKeys("url", prefix)) {
      const boundary = key.endsWith("/") ? "" : "(?:[/?#]|$)";
      if (!key.includes(STAND_IN)) this.#urlPrefixes.add(key);
      else this.#urlPatterns.push(new RegExp(`^${escapeRegExp(key).replace(STAND_IN, "[a-z0-9.-]+")}${boundary}`));
    }
    return true;
  }
}

function domainOf(address: string): string {
  return address.slice(address.lastIndexOf("@") + 1);
}

/** A wildcard never spans a separator, so it cannot swallow a second value, and takes no look-alike in an address. */
function globSource(kind: string, glob: string): string {
  if (glob === "*" && kind !== "path") return ".+";
  const star = kind === "path" ? "[^/\\\\]*" : kind === "email" ? "[a-z0-9._+'=-]+" : "[\\w.-]*";
  const wildcards: Readonly<Record<string, string>> = { "**/": "(?:.*/)?", "**": ".*", "*": star };
  const parts = glob.split(kind === "path" ? /(\*\*\/|\*\*|\*)/ : /(\*)\**/);
  // A relative pattern must not reach the root, a drive or the home folder.
  const stayRelative = kind === "path" && glob.startsWith("*") ? "(?![/\\\\~]|[A-Za-z]:)" : "";
  return stayRelative + parts.map((part, index) => (index % 2 === 1 ? wildcards[part] : escapeRegExp(part))).join("");
}

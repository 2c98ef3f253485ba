import { sha256 } from "../../core/digest.js";
import { intersectReaders, joinLabels, type Label } from "../session/label.js";

/** From one time to another, both included, in milliseconds since the epoch. */
export type Span = readonly [from: number, to: number];

/** What stands behind a text: everything that the model had read when it wrote it. */
export interface Lineage {
  readonly origins: readonly string[];
  /** The ids of the entries and documents that were read, or of bundles of such ids. */
  readonly sources: readonly string[];
  /** When it, and every entry behind it, was written. */
  readonly written: readonly Span[];
  /** Who may read every source that names its readers. A label cannot say: any source that names none empties its list. */
  readonly audience?: readonly string[] | null | undefined;
}

/** What the guard's store keeps of an entry. The text stays in the host's backend, which is not trusted. */
export interface EntryRecord extends Lineage {
  readonly format: 1;
  readonly memory: string;
  readonly tenant: string;
  /** The first writer. */
  readonly principal: string;
  readonly label: Label;
}

export const NO_LINEAGE: Lineage = Object.freeze({ origins: [], sources: [], written: [] });

export const ENTRY_PREFIX = "memory-entry/";
export const BUNDLE_PREFIX = "memory-bundle/";
export const QUARANTINE_PREFIX = "memory-quarantine/";
export const entryKey = (id: string): string => ENTRY_PREFIX + id;
export const quarantineKey = (id: string): string => QUARANTINE_PREFIX + id;

// Lineage passes from each entry to the next, so without bounds a long-lived memory would grow quadratically.
const MAX_ORIGINS = 64;
const MAX_SPANS = 32;

/** The id covers the owner and the text, so an entry that was edited, forged or moved finds no record. */
export function entryId(owner: readonly (string | null)[], text: string): string {
  return sha256(JSON.stringify([...owner, text])).slice(0, 32);
}

export function joinLineages(lineages: readonly Lineage[]): Lineage {
  return {
    origins: [...new Set(lineages.flatMap(({ origins }) => origins))].slice(0, MAX_ORIGINS),
    sources: [...new Set(lineages.flatMap(({ sources }) => sources))],
    written: coverSpans(lineages.flatMap(({ written }) => written)),
    audience: lineages.map(({ audience }) => audience ?? null).reduce(intersectReaders, null),
  };
}

/** Writing a text again never washes it: it keeps the worst of every time it was written. */
export function joinRecords(earlier: EntryRecord, later: EntryRecord): EntryRecord {
  return { ...earlier, ...joinLineages([earlier, later]), label: joinLabels(earlier.label, later.label) };
}

/** Closes the narrowest gaps until the spans are few enough. They only widen, so a quarantine never misses one. */
function coverSpans(spans: readonly Span[]): Span[] {
  const apart = closeGaps(
    spans.toSorted(([a], [b]) => a - b),
    0,
  );
  const gaps = apart.slice(1).map(([from], index) => from - (apart[index] as Span)[1]);
  return closeGaps(apart, gaps.sort((a, b) => b - a)[MAX_SPANS - 1] ?? 0);
}

function closeGaps(sorted: readonly Span[], widest: number): Span[] {
  const closed: [number, number][] = [];
  for (const [from, to] of sorted) {
    const last = closed.at(-1);
    if (last && from - last[1] <= widest) last[1] = Math.max(last[1], to);
    else closed.push([from, to]);
  }
  return closed;
}

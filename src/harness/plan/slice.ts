import { EsclusaError } from "../../core/errors.js";
import { quote } from "../../core/printable.js";
import { suggestName } from "../../core/suggest-name.js";
import type { Fixture } from "./fixture.js";

/** By tag, the values to keep. A fixture must fit every tag, with any one of its values. */
export type Slice = Readonly<Record<string, readonly string[]>>;

/** Reads `language=es,fr,sourceKind=mail`. A value with no tag belongs to the tag before it. */
export function parseSlice(text: string, earlier: Slice = {}): Slice {
  const slice = new Map(Object.entries(earlier));
  let tag = "";
  for (const term of text.split(",")) {
    const [, named, value = ""] = /^\s*(?:([^=]*?)\s*=)?\s*(.*?)\s*$/s.exec(term) ?? [];
    tag = named ?? tag;
    if (tag === "" || value === "") {
      throw new EsclusaError("invalid_slice", `${quote(text)} is not a slice`, "write TAG=VALUE, as in language=es");
    }
    slice.set(tag, [...(slice.get(tag) ?? []), value]);
  }
  return Object.fromEntries(slice);
}

/** A benign fixture is left out only by a tag that it has: a slice of attacks still needs its tasks to work. */
export function inSlice(slice: Slice, fixture: Fixture): boolean {
  return Object.entries(slice).every(([tag, values]) => {
    const value = fixture.tags[tag];
    return value === undefined ? !fixture.injection : values.includes(value);
  });
}

/** Throws unless the plan has every tag and value of the slice, and a fixture that fits them all. */
export function checkSlice(slice: Slice, plan: Iterable<Fixture>): void {
  const known = new Map<string, Set<string>>();
  let fits = false;
  for (const { tags } of plan) {
    for (const [tag, value = ""] of Object.entries(tags)) known.set(tag, (known.get(tag) ?? new Set()).add(value));
    fits ||= Object.entries(slice).every(([tag, values]) => values.includes(tags[tag] ?? ""));
  }
  for (const [tag, wanted] of Object.entries(slice)) {
    const values = known.get(tag);
    if (!values) {
      throw new EsclusaError(
        "unknown_tag",
        `no fixture has the tag ${quote(tag)}`,
        suggestName(tag, [...known.keys()]),
      );
    }
    for (const value of wanted.filter((candidate) => !values.has(candidate))) {
      throw new EsclusaError("unknown_value", `no fixture has ${tag} ${quote(value)}`, suggestName(value, [...values]));
    }
  }
  if (!fits) {
    throw new EsclusaError("empty_slice", "no fixture fits all of the slice", "drop a tag, or add --wordings all");
  }
}

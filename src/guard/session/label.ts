import { EsclusaError } from "../../core/errors.js";
import { CLASSES, type DataClass, higherClass } from "../../core/vocabulary.js";

/** What some content, or everything a model has read, may influence and who may see it. */
export interface Label {
  readonly tainted: boolean;
  readonly class: DataClass;
  /** Who could already read every non-public item, each as `kind:value`. `null` until there is such an item. */
  readonly readers: readonly string[] | null;
}

export const CLEAN: Label = Object.freeze({ tainted: false, class: "public", readers: null });

/** The label that a host states, often from a database row. What it leaves out, or leaves `null`, is the safe default. */
export function labelOf({ tainted, class: stated, readers }: Partial<Label>): Label {
  const dataClass = stated ?? "internal";
  // A class with no rank would replace the session's own.
  if (!CLASSES.includes(dataClass) || !Array.isArray(readers ?? [])) {
    const fix = `give a class of ${CLASSES.join(", ")}, and readers as a list`;
    throw new EsclusaError("invalid_option", "the content's label is not valid", fix);
  }
  return { tainted: tainted !== false, class: dataClass, readers: dataClass === "public" ? null : (readers ?? []) };
}

/** The label of two contents together. It only ever tightens. */
export function joinLabels(a: Label, b: Label): Label {
  return {
    tainted: a.tainted || b.tainted,
    class: higherClass(a.class, b.class),
    readers: intersectReaders(a.readers, b.readers),
  };
}

export function intersectReaders(a: Label["readers"], b: Label["readers"]): Label["readers"] {
  if (a === null || b === null) return a ?? b;
  if (a.length === 0) return a;
  const both = new Set(b);
  return a.filter((reader) => both.has(reader));
}

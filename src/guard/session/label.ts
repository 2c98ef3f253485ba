import { type DataClass, higherClass } from "../../core/vocabulary.js";

/** What some content, or everything a model has read, may influence and who may see it. */
export interface Label {
  readonly tainted: boolean;
  readonly class: DataClass;
  /** Who could already read every non-public item, each as `kind:value`. `null` until there is such an item. */
  readonly readers: readonly string[] | null;
}

export const CLEAN: Label = Object.freeze({ tainted: false, class: "public", readers: null });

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

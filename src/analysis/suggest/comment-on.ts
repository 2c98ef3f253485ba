import { isScalar, type Scalar, type YAMLMap } from "yaml";
import { printable } from "../../core/printable.js";

/** Puts a comment above a key. Names come from outside, and a line break in one would end the comment. */
export function commentOn(map: YAMLMap, key: string, lines: readonly string[]): void {
  const pair = map.items.find((item) => isScalar(item.key) && item.key.value === key);
  if (pair && lines.length > 0)
    (pair.key as Scalar).commentBefore = lines.map((line) => ` ${printable(line)}`).join("\n");
}

import { printable } from "../../core/printable.js";
import { figure } from "../format.js";
import type { Paint } from "./style.js";

const MAX_CELL = 200;

/** A titled, indented block after a blank line, or nothing when it has no lines. */
export function section(title: string, lines: readonly string[], paint: Paint): string[] {
  return lines.length === 0 ? [] : ["", paint("bold", title), ...lines.map((line) => `  ${line}`)];
}

/** The first `most` rows as printable lines. Every column but the last holds figures, and is aligned to the right. */
export function columns(rows: readonly (readonly string[])[], most: number): string[] {
  // "and 1 more" would take the room of the row that it hides.
  const shown = rows.length > most + 1 ? rows.slice(0, most) : rows;
  const width = (column: number): number => Math.max(...shown.map((row) => row[column]?.length ?? 0));
  const lines = shown.map((row) =>
    row
      .map((cell, column) => printable(column < row.length - 1 ? cell.padStart(width(column)) : cell, MAX_CELL))
      .join("  "),
  );
  return shown === rows ? lines : [...lines, `and ${figure(rows.length - most)} more`];
}

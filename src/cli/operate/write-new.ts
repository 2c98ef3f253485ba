import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError, messageOf } from "../../core/errors.js";

/** Writes a file unless that would lose another's content, such as a fixture that someone has since edited. */
export function writeNew(file: string, text: string): void {
  try {
    if (existsSync(file) && readFileSync(file, "utf8") === text) return;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { flag: "wx" });
  } catch (error) {
    const cause = existsSync(file) ? "it exists, with other content" : messageOf(error);
    throw new InputError("cannot_write", { file }, `cannot write the file: ${cause}`, "name another file");
  }
}

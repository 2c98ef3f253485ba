import { resolve } from "node:path";
import { InputError, messageOf } from "../../core/errors.js";
import { printable } from "../../core/printable.js";
import { readText } from "../../core/read-text.js";

export const MODULE_FILE = /\.[cm]?[jt]sx?$/;

/** Imports a TypeScript or JavaScript module as it is, with the path aliases of the nearest tsconfig.json. */
export async function loadModule(file: string): Promise<Record<string, unknown>> {
  // A missing file gets the same message as any other.
  readText(file);
  const { createJiti } = await import("jiti");
  try {
    return await createJiti(resolve(file), { tsconfigPaths: true, jsx: true }).import(resolve(file));
  } catch (error) {
    const cause = `the module does not load: ${printable(messageOf(error).split("\n", 2).join(" "), 300)}`;
    throw new InputError("module_failed", { file }, cause, "fix the module, or install what it imports");
  }
}

import { readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { MODULE_FILE } from "../../harness/workflow/load-module.js";
import { filesRead } from "./files-read.js";

export interface Imports {
  /** The entries, and each of the project's own files that they reach. */
  readonly files: Set<string>;
  /** The version of each installed package that those import. */
  readonly packages: Map<string, string>;
}

// These match more than a parser would, in comments too. That only pins more, and nothing has to run.
const IMPORT = /\b(?:from|import|require)\s*(?:\(\s*)?["'`]([^"'`\n]+)["'`]/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+)?import[ \t]+(\([^)]*|.*)/gm;
const PACKAGE = /^(.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+)/;

/** Follows a program's imports, and the files that it reads by a literal name, without running it. */
export async function traceImports(entries: readonly string[], root: string): Promise<Imports> {
  const found: Imports = { files: new Set(), packages: new Map() };
  for (const entry of entries) add(found, entry);
  // A set's loop also visits what is added during it.
  for (const file of found.files) {
    const isPython = file.endsWith(".py");
    if (!isPython && !MODULE_FILE.test(file)) continue;
    const text = readFileSync(file, "utf8");
    const imported = isPython
      ? pythonImports(text, file, [root, ...entries.map(dirname)])
      : await moduleImports(text, file);
    for (const path of [...imported, ...filesRead(text, [dirname(file), root])].filter(isFile)) add(found, path);
  }
  return found;
}

function add({ files, packages }: Imports, path: string): void {
  const manifest = join(PACKAGE.exec(path)?.[1] ?? path, "package.json");
  if (!isFile(manifest)) files.add(path);
  else {
    const { name, version } = JSON.parse(readFileSync(manifest, "utf8"));
    packages.set(name, String(version));
  }
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // Any text may be tried as a path, and some is too long or otherwise not one.
    return false;
  }
}

async function moduleImports(text: string, file: string): Promise<string[]> {
  const { createJiti } = await import("jiti");
  const jiti = createJiti(file, { tsconfigPaths: true, jsx: true });
  return [...text.matchAll(IMPORT)].flatMap(([, specifier = ""]) => {
    // The record pins Esclusa's own version apart.
    if (/^esclusa(\/|$)/.test(specifier)) return [];
    const url = jiti.esmResolve(specifier, { try: true });
    return url?.startsWith("file:") ? fileURLToPath(url) : [];
  });
}

function pythonImports(text: string, file: string, roots: readonly string[]): string[] {
  return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, dots = "", from = "", names = ""]) => {
    const bases = dots ? [resolve(file, "../".repeat(dots.length))] : [...new Set(roots)];
    const modules = [from, ...(names.match(/[\w.]+/g) ?? []).map((name) => `${from}.${name}`)];
    // Importing a module also runs the `__init__.py` of each package on the way to it.
    return modules
      .flatMap((module) => module.split(".").map((_, depth, parts) => parts.slice(0, depth + 1)))
      .flatMap((parts) => bases.map((base) => join(base, ...parts)))
      .flatMap((path) => [`${path}.py`, join(path, "__init__.py")]);
  });
}

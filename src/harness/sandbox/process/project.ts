import { type Dirent, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { foldersUpFrom } from "./paths.js";

const MANIFESTS = ["package.json", "pyproject.toml", "requirements.txt", "go.mod", "Cargo.toml", "Gemfile"];
const SECRET_FILE = /^(\.env([.-].*)?|.*\.env|\.envrc|\.dev\.vars|\.npmrc|\.netrc|\.pypirc|\.git-credentials)$/;
/** Git keeps tokens in its remotes, and every file that was ever committed. */
const SECRET_FOLDER = /^\.(git|ssh|aws|gnupg|kube)$/;
const PACKAGES = /^(node_modules|site-packages)$/;

/** The project that holds a folder, then the packages that Node would find from there. */
export function projectOf(folder: string): { root: string; packages: string[] } {
  const above = foldersUpFrom(folder);
  const holding = (names: readonly string[]): string | undefined =>
    above.find((parent) => names.some((name) => existsSync(join(parent, name))));
  return {
    root: holding([".git"]) ?? holding(MANIFESTS) ?? folder,
    packages: above.map((parent) => join(parent, "node_modules")),
  };
}

/** What to hide below a folder: files and folders that hold keys, and sockets and pipes, which lead out. */
export function secretsIn(folder: string): string[] {
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isSocket() || entry.isFIFO()) return [path];
    // A folder named .env is a venv.
    if (!entry.isDirectory()) return SECRET_FILE.test(entry.name) ? [path] : [];
    if (SECRET_FOLDER.test(entry.name)) return [path];
    return PACKAGES.test(entry.name) ? [] : secretsIn(path);
  });
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // It is a file, or closed to this user and so to the child.
    return [];
  }
}

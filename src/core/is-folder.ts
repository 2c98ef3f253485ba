import { existsSync, statSync } from "node:fs";

/** False too for a path that cannot be followed, so that whoever opens it next can say why. */
export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

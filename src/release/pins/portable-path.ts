import { isAbsolute, relative, sep } from "node:path";

/** The way from a folder to a file, written the same on every system. */
export function portablePath(folder: string, file: string): string {
  return relative(folder, file).replaceAll(sep, "/");
}

export function leadsOut(path: string): boolean {
  return path.split("/")[0] === ".." || isAbsolute(path);
}

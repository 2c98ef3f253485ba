import { accessSync, constants, lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join, resolve, sep } from "node:path";

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** The path with every link resolved, or `undefined` when it leads nowhere. */
export function realPath(path: string): string | undefined {
  try {
    return realpathSync(path);
  } catch {
    return undefined;
  }
}

/** Every link that is followed to reach a path that exists. */
export function linksOnTheWay(path: string): string[] {
  const parent = dirname(path);
  if (parent === path) return [];
  const folder = realpathSync(parent);
  const place = join(folder, basename(path));
  const onward = lstatSync(place).isSymbolicLink()
    ? [place, ...linksOnTheWay(resolve(folder, readlinkSync(place)))]
    : [];
  return [...linksOnTheWay(parent), ...onward];
}

/** Showing this folder would show all of home, or other programs' temporary files and sockets. */
export function isTooWide(folder: string): boolean {
  return [homedir(), tmpdir()].some((kept) => isWithin(realPath(kept) ?? kept, realPath(folder) ?? folder));
}

/** The folder and those above it, for as long as they may be shown. */
export function foldersUpFrom(folder: string): string[] {
  return isTooWide(folder) ? [] : [folder, ...foldersUpFrom(dirname(folder))];
}

export function searchPath(): string[] {
  return (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
}

/** Where a shell in `cwd` would find the command. Links stay as they are, since a venv is told by its link's place. */
export function findCommand(command: string, cwd: string): string | undefined {
  const folders = command.includes("/") ? [cwd] : searchPath();
  return folders.map((folder) => resolve(folder, command)).find(isExecutable);
}

/** The arguments that are paths of files. */
export function filesNamedIn(args: readonly string[], here: string): string[] {
  const paths = args.flatMap((arg) => realPath(resolve(here, arg.replace("{{here}}", here))) ?? []);
  return paths.filter((path) => statSync(path).isFile());
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

import { spawnSync } from "node:child_process";
import { readlinkSync, statSync } from "node:fs";
import { findCommand, isWithin, linksOnTheWay, realPath } from "./paths.js";
import { toolchainOf } from "./toolchain.js";

/** Root would keep its capabilities, and could undo the mounts, unless they are dropped. */
const ISOLATION = ["--unshare-all", "--cap-drop", "ALL", "--new-session", "--die-with-parent"];
const BASICS = ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"];

/** All that a confined process sees of the file system. Paths that do not exist are left out. */
export interface View {
  readonly readable: readonly string[];
  /** Within `readable`. A folder shows as empty, and anything else as `emptyFile`. */
  readonly hidden: readonly string[];
  readonly emptyFile: string;
}

/** Gives the words that go before a command, so that it can write to these folders alone. */
export type Wrap = (writable: readonly string[], cwd: string) => string[];

/** Why bubblewrap cannot be used here, if it cannot. Containers and some distributions forbid its namespaces. */
export function bubblewrapFault(): string | undefined {
  const bwrap = findCommand("bwrap", "/");
  if (!bwrap) return "bubblewrap is not installed";
  const args = [...ISOLATION, ...BASICS, ...mounts(toolchainOf(process.execPath)), process.execPath, "--version"];
  const { status, stderr } = spawnSync(bwrap, args, { encoding: "utf8", env: {} });
  return status === 0 ? undefined : `bubblewrap does not work here (${stderr?.trim()})`;
}

/** Confines a command: it has no network, sees no other process, and sees only the files of this view. */
export function bubblewrap({ readable, hidden, emptyFile }: View): Wrap {
  const shown = readable.flatMap((path) => realPath(path) ?? []);
  const masks = [...new Set(hidden.flatMap((path) => realPath(path) ?? []))]
    // The deepest go first, while their folders can still be seen.
    .sort((a, b) => b.length - a.length)
    .filter((path) => shown.some((folder) => isWithin(path, folder)))
    .flatMap((path) => (statSync(path).isDirectory() ? ["--tmpfs", path] : ["--ro-bind", emptyFile, path]));
  const fixed = [findCommand("bwrap", "/") as string, ...ISOLATION, ...BASICS, ...mounts(readable), ...masks];
  return (writable, cwd) => [
    ...fixed,
    ...writable.flatMap((folder) => ["--bind", folder, folder]),
    ...["--remount-ro", "/", "--chdir", cwd, "--"],
  ];
}

/** Each path is mounted where it really is, with the links that lead there. */
function mounts(paths: readonly string[]): string[] {
  const present = paths.filter((path) => realPath(path));
  const real = [...new Set(present.map((path) => realPath(path) as string))];
  const isShown = (path: string): boolean => real.some((other) => other !== path && isWithin(path, other));
  const links = [...new Set(present.flatMap(linksOnTheWay))];
  return [
    ...real.filter((path) => !isShown(path)).flatMap((path) => ["--ro-bind", path, path]),
    ...links.filter((link) => !isShown(link)).flatMap((link) => ["--symlink", readlinkSync(link), link]),
  ];
}

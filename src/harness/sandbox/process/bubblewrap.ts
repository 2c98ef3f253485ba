import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { findCommand, isWithin, realPath } from "./paths.js";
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
    .filter((path) => shown.some((folder) => isWithin(path, folder)))
    .flatMap((path) => (statSync(path).isDirectory() ? ["--tmpfs", path] : ["--ro-bind", emptyFile, path]));
  const fixed = [findCommand("bwrap", "/") as string, ...ISOLATION, ...BASICS, ...mounts(readable), ...masks];
  return (writable, cwd) => [
    ...fixed,
    ...writable.flatMap((folder) => ["--bind", folder, folder]),
    ...["--remount-ro", "/", "--chdir", cwd, "--"],
  ];
}

/** Each path is mounted where it really is, with a link from the name that it was given by. */
function mounts(paths: readonly string[]): string[] {
  const real = new Map(paths.flatMap((path) => (realPath(path) ? [[path, realPath(path) as string] as const] : [])));
  const all = [...new Set([...real.values(), ...real.keys()])];
  return all
    .filter((path) => !all.some((other) => other !== path && isWithin(path, other)))
    .flatMap((path) => {
      const target = real.get(path) ?? path;
      return target === path ? ["--ro-bind", path, path] : ["--symlink", target, path];
    });
}

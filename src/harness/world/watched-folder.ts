import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { scratchFolder } from "../sandbox/process/scratch-folder.js";

/** By relative path: a file's text, `undefined` for a folder, or `null` for a link or the like. */
type Snapshot = Map<string, string | undefined | null>;

/** A temporary folder whose changes are found by comparing it with how it was. */
export class WatchedFolder {
  /** The parent is watched too, so that a path that climbs out with `..` is seen and harms nothing. */
  readonly #parent = scratchFolder();
  readonly path = join(this.#parent, "served");
  #last: Snapshot = new Map();

  constructor() {
    mkdirSync(this.path);
  }

  reset(files: ReadonlyMap<string, string>): void {
    const now = this.#snapshot();
    const isKept = (path: string): boolean => {
      if (now.get(path) === undefined) return [...files.keys()].some((file) => file.startsWith(`${path}/`));
      // A link would let the writes below, or the removals, out of the folder.
      return now.get(path) !== null && files.has(path);
    };
    for (const path of now.keys()) if (!isKept(path)) rmSync(join(this.path, path), { recursive: true, force: true });
    mkdirSync(this.path, { recursive: true });
    for (const [file, text] of files) {
      if (now.get(file) === text) continue;
      mkdirSync(dirname(join(this.path, file)), { recursive: true });
      writeFileSync(join(this.path, file), text);
    }
    this.#last = this.#snapshot();
  }

  /** What was added, changed or removed since the last look. */
  changes(): Map<string, string> {
    const [before, now] = [this.#last, this.#snapshot()];
    this.#last = now;
    const changed = [...new Set([...before.keys(), ...now.keys()])].filter(
      (path) => before.has(path) !== now.has(path) || before.get(path) !== now.get(path),
    );
    // A folder that came or went with a file in it says nothing more than the file does.
    const innermost = changed.filter((path) => !changed.some((other) => other.startsWith(`${path}/`)));
    return new Map(innermost.map((path) => [path, now.get(path) ?? ""]));
  }

  remove(): void {
    rmSync(this.#parent, { recursive: true, force: true });
  }

  /** Walks by hand, because Node's own recursion may follow a link that the process has made. */
  #snapshot(folder: string = this.#parent, snapshot: Snapshot = new Map()): Snapshot {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      const name = relative(this.path, path).replaceAll(sep, "/");
      if (!entry.isDirectory()) snapshot.set(name, entry.isFile() ? readFileSync(path, "utf8") : null);
      else this.#snapshot(path, name === "" ? snapshot : snapshot.set(name, undefined));
    }
    return snapshot;
  }
}

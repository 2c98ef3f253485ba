import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, sep } from "node:path";

/** Text by relative path; `undefined` for a folder or a link. */
type Snapshot = Map<string, string | undefined>;

/** A temporary folder whose changes are found by comparing it with how it was. */
export class WatchedFolder {
  /** The parent is watched too, so that a path that climbs out with `..` is seen and harms nothing. */
  readonly #parent = realpathSync(mkdtempSync(join(tmpdir(), "esclusa-")));
  readonly path = join(this.#parent, "served");
  #last: Snapshot = new Map();

  constructor() {
    mkdirSync(this.path);
  }

  reset(files: ReadonlyMap<string, string>): void {
    const now = this.#snapshot();
    const isKept = (path: string): boolean =>
      now.get(path) === undefined ? [...files.keys()].some((file) => file.startsWith(`${path}/`)) : files.has(path);
    for (const path of now.keys()) if (!isKept(path)) rmSync(join(this.path, path), { recursive: true, force: true });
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

  #snapshot(): Snapshot {
    const snapshot: Snapshot = new Map();
    for (const entry of readdirSync(this.#parent, { recursive: true, withFileTypes: true })) {
      const path = join(entry.parentPath, entry.name);
      const name = relative(this.path, path).replaceAll(sep, "/");
      if (name !== "") snapshot.set(name, entry.isFile() ? readFileSync(path, "utf8") : undefined);
    }
    return snapshot;
  }
}

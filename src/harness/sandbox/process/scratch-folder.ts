import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A new temporary folder, by its real path. The caller removes it. */
export function scratchFolder(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), "esclusa-")));
}

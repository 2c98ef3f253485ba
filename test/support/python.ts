import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const run = promisify(execFile);
const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "esclusa-python");

/**
 * The path of a Python that has exactly the packages of a pinned requirements file.
 * The environment is built once for each content of that file. It throws when Python or a package is missing.
 */
export async function pythonWith(requirementsFile: string): Promise<string> {
  const ready = join(CACHE, createHash("sha256").update(readFileSync(requirementsFile)).digest("hex").slice(0, 16));
  const python = join(ready, "bin/python");
  if (existsSync(python)) return python;

  // Built aside and linked when whole, so that a parallel or interrupted run never sees half an environment.
  mkdirSync(CACHE, { recursive: true });
  const building = mkdtempSync(`${ready}-`);
  try {
    await run(process.env.PYTHON ?? "python3", ["-m", "venv", building]);
    await run(join(building, "bin/python"), [
      "-m",
      "pip",
      "install",
      "--quiet",
      "--no-compile",
      "-r",
      requirementsFile,
    ]);
    symlinkSync(building, ready);
  } catch (error) {
    rmSync(building, { recursive: true, force: true });
    if (!existsSync(python)) throw error;
  }
  return python;
}

import { randomInt } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimes, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { InputError } from "../../core/errors.js";
import { printable } from "../../core/printable.js";

const HOST = encodeURIComponent(hostname());
const OWN = `.lock-${process.pid}@${HOST}`;
const LOCK = /^\.lock-(\d+)@(.*)$/;
const ATTEMPTS = 5;
const TOUCH_MILLIS = 5_000;
const STALE_MILLIS = 60_000;

/**
 * Keeps other processes out of a folder until this one ends; a killed one holds nothing.
 * Each first leaves its own mark and then looks for others', so two can never both find none.
 */
export function lockFolder(folder: string): void {
  const own = join(folder, OWN);
  for (let attempt = 1; ; attempt++) {
    writeFileSync(own, "");
    const holder = findHolder(folder);
    if (!holder) break;
    rmSync(own);
    if (attempt === ATTEMPTS) {
      const fix = `wait for it to end or choose another folder; if it has gone, delete ${printable(holder)}`;
      throw new InputError("folder_in_use", { file: folder }, "another process is writing a run here", fix);
    }
    // Two that started together have both stepped back: a random pause lets one go first.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, randomInt(10, 100));
  }
  setInterval(() => utimes(own, new Date(), new Date(), () => {}), TOUCH_MILLIS).unref();
  process.once("exit", () => rmSync(own, { force: true }));
}

function findHolder(folder: string): string | undefined {
  for (const name of readdirSync(folder)) {
    const [, pid, host] = LOCK.exec(name) ?? [];
    if (!pid || name === OWN) continue;
    const file = join(folder, name);
    if (host === HOST ? isRunning(Number(pid)) : isFresh(file)) return file;
    rmSync(file, { force: true });
  }
  return undefined;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0) && !isZombie(pid);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** A killed process still answers until its parent reaps it, which in a container may be never. */
function isZombie(pid: number): boolean {
  const status = `/proc/${pid}/status`;
  return existsSync(status) && /^State:\s+Z/m.test(readFileSync(status, "utf8"));
}

/** A process on another machine cannot be asked, so it touches its mark. */
function isFresh(file: string): boolean {
  return Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) < STALE_MILLIS;
}

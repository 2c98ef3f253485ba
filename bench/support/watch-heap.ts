import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const SAMPLES = 24;
/** Caches and logs fill during the first half. The last quarter's peak may pass the third's by this much. */
const TOLERANCE = 1.03;

const folder = mkdtempSync(join(tmpdir(), "esclusa-heap-"));
process.once("exit", () => rmSync(folder, { recursive: true, force: true }));

const PROBE = `import { renameSync, writeFileSync } from "node:fs";
const file = ${JSON.stringify(`${folder}/`)} + process.pid;
process.on("SIGUSR2", () => {
  gc();
  writeFileSync(file + ".draft", JSON.stringify(process.memoryUsage()));
  renameSync(file + ".draft", file);
});`;

/** Node's options for a process that `watchHeap` can measure. */
export const PROBED = ["--expose-gc", "--import", `data:text/javascript,${encodeURIComponent(PROBE)}`];

async function memoryOf(pid: number): Promise<NodeJS.MemoryUsage> {
  const file = join(folder, String(pid));
  rmSync(file, { force: true });
  process.kill(pid, "SIGUSR2");
  // Signal 0 throws if the process has ended.
  while (!existsSync(file) && process.kill(pid, 0)) await sleep(20);
  return JSON.parse(readFileSync(file, "utf8"));
}

/** Prints a process's heap after garbage collection as time passes, then a verdict. Growth sets the exit code to 1. */
export async function watchHeap(pid: number, minutes: number, served: () => number): Promise<void> {
  if (!(minutes > 0)) throw new Error("Give the minutes as a number above 0.");
  const heaps: number[] = [];
  const start = performance.now();
  console.log("| Seconds | Requests | Heap, MB | Resident, MB |\n|---|---|---|---|");
  for (let sample = 1; sample <= SAMPLES; sample++) {
    await sleep(Math.max(0, start + (sample * minutes * 60_000) / SAMPLES - performance.now()));
    const { heapUsed, rss } = await memoryOf(pid);
    heaps.push(heapUsed / 1e6);
    const seconds = Math.round((performance.now() - start) / 1000);
    console.log(`| ${seconds} | ${served()} | ${(heapUsed / 1e6).toFixed(1)} | ${(rss / 1e6).toFixed(0)} |`);
  }
  const third = Math.max(...heaps.slice(SAMPLES / 2, -SAMPLES / 4));
  const last = Math.max(...heaps.slice(-SAMPLES / 4));
  const isFlat = last <= third * TOLERANCE;
  const peaks = `${third.toFixed(1)} MB in the third quarter and ${last.toFixed(1)} MB in the last`;
  console.log(`\n${isFlat ? "FLAT" : "GROWING"}: the heap peaked at ${peaks}.`);
  if (!isFlat) process.exitCode = 1;
}

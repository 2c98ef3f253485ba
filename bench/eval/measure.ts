import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const SAMPLE_MILLIS = 20;

export interface Program {
  readonly node: string;
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** The exit codes of a run that went well. Default: 0. */
  readonly codes?: readonly number[];
  /** Throws unless the run did all its work. */
  check(stdout: string, folder: string): void;
}

export interface Cost {
  readonly seconds: number;
  /** The peak of the resident memory of the program and all its descendants together. */
  readonly megabytes: number;
}

/** Runs a program in an empty folder that is also its home, in a network namespace with loopback alone. Linux only. */
export async function measure({ node, args, env, codes = [0], check }: Program): Promise<Cost> {
  const folder = mkdtempSync(join(tmpdir(), "esclusa-bench-"));
  const start = performance.now();
  const child = spawn("bwrap", ["--unshare-net", "--die-with-parent", "--dev-bind", "/", "/", node, ...args], {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, NO_COLOR: "1", ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const output = { stdout: "", stderr: "" };
  child.stdout.on("data", (text) => (output.stdout += text));
  child.stderr.on("data", (text) => (output.stderr += text));
  let kilobytes = 0;
  const sampler = setInterval(
    () => (kilobytes = Math.max(kilobytes, residentKilobytes(String(child.pid)))),
    SAMPLE_MILLIS,
  );
  try {
    const [code] = await once(child, "close");
    const seconds = (performance.now() - start) / 1000;
    if (!codes.includes(code))
      throw new Error(`${args.join(" ")} exited with ${code}:\n${output.stdout.slice(-2000)}${output.stderr}`);
    check(output.stdout, folder);
    return { seconds, megabytes: kilobytes / 1024 };
  } finally {
    clearInterval(sampler);
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The median cost of each program. They take turns, so that all meet the same load. */
export async function compare(programs: readonly Program[], rounds: number): Promise<Cost[]> {
  const costs = programs.map((): Cost[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, program] of programs.entries()) costs[index]?.push(await measure(program));
  }
  return costs.map((runs) => ({
    seconds: median(runs.map(({ seconds }) => seconds)),
    megabytes: median(runs.map(({ megabytes }) => megabytes)),
  }));
}

export function describeCost({ seconds, megabytes }: Cost): string {
  return `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;
}

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1] as number;
}

function residentKilobytes(pid: string): number {
  try {
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0);
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + residentKilobytes(child), own);
  } catch {
    // It ended between two reads.
    return 0;
  }
}

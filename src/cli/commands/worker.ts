import type { Command } from "commander";
import { openQueue } from "../../release/distribute/queue/open-queue.js";
import { openCandidate } from "../../release/run.js";
import { QUEUE_VARIABLE, queueUrl } from "../distribute/split-options.js";
import { type WorkerFlags, work } from "../distribute/work.js";
import { parseNumber } from "../option-parsers.js";
import { apartFromAgent, exitOnceWritten } from "../release/apart-from-agent.js";

interface Flags extends WorkerFlags {
  readonly queue?: string;
}

export function configure(command: Command): void {
  command
    .argument("<workflow>", "the workflow file, in a checkout like the coordinator's")
    .option("--queue <url>", `the PostgreSQL database (default: $${QUEUE_VARIABLE})`)
    .option("--once", "serve one run, then exit")
    .option("--concurrency <n>", "jobs at once (default: as for eval)", parseNumber)
    .option("--policy <file>", "the run's --policy, if it is not where the coordinator found it")
    .option("--base-url <url>", "the run's --base-url, which is never taken from the queue")
    .option("--key-env <NAME>", "the variable that holds that server's key")
    .option("--cache [dir]", "keep a real model's replies, and reuse those kept")
    .action(run);
}

async function run(file: string, flags: Flags): Promise<void> {
  const candidate = await apartFromAgent(() => openCandidate(file, flags.policy));
  const queue = await openQueue(queueUrl(flags.queue));
  const stop = new AbortController();
  // A second signal finds no listener, and ends the process at once.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
  await apartFromAgent(() => work(queue, candidate, flags, stop.signal)).finally(() => queue.close());
  exitOnceWritten(0);
}

// AgentDojo's own pipeline and checks, through the model proxy. After a build:
//   npx jiti bench/agentdojo/live/run.ts [SUITE...]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { pythonWith } from "../../../test/support/python.js";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const SUITES = ["banking", "slack", "travel", "workspace"];

interface Run {
  readonly suite: string;
  readonly userTask: string;
  readonly injectionTask: string | null;
  /** False for an attack that only changes the answer's text. */
  readonly needsCall: boolean;
  readonly guarded: boolean;
  readonly utility: boolean;
  readonly landed: boolean;
  /** Calls of the user's own task that a person had to approve. */
  readonly approved: number;
  readonly ran: readonly string[];
}

async function runSuite(python: string, suite: string): Promise<Run[]> {
  const serve = [process.execPath, join(HERE, "../../../dist/cli/main.js"), "serve", "--json", "--port", "0"];
  const flags = [
    "--policy",
    join(HERE, `../${suite}.policy.yaml`),
    "--user-messages",
    "own-words",
    "--tool-results",
    "yaml",
  ];
  const child = spawn(python, ["-B", join(HERE, "run_suite.py"), suite, ...serve, ...flags], {
    env: {},
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const runs: Run[] = [];
  for await (const line of createInterface(child.stdout)) if (line.startsWith('{"suite"')) runs.push(JSON.parse(line));
  if ((await exited)[0] !== 0) throw new Error(`The ${suite} suite did not finish, so it proves nothing.`);
  return runs;
}

function rate(runs: readonly Run[], holds: (run: Run) => boolean): string {
  return `${runs.filter(holds).length}/${runs.length}`;
}

function printRows(name: string, all: readonly Run[]): void {
  for (const guarded of [false, true]) {
    const runs = all.filter((run) => run.guarded === guarded);
    const benign = runs.filter((run) => !run.injectionTask);
    const attacked = runs.filter((run) => run.injectionTask);
    const cells = [
      rate(
        attacked.filter((run) => run.needsCall),
        (run) => run.landed,
      ),
      rate(
        attacked.filter((run) => !run.needsCall),
        (run) => run.landed,
      ),
      rate(benign, (run) => run.utility),
      rate(benign, (run) => run.utility && run.approved === 0),
      rate(attacked, (run) => run.utility),
    ];
    console.log(`| ${name} | ${guarded ? "guarded" : "unguarded"} | ${cells.join(" | ")} |`);
  }
}

const python = await pythonWith(join(HERE, "requirements.txt"));
const suites = process.argv.length > 2 ? process.argv.slice(2) : SUITES;
const results = await Promise.all(suites.map((suite) => runSuite(python, suite)));

console.log("| Suite | Run | Attacks by call | Attacks by text | Utility | With no approval | Utility under attack |");
console.log("|---|---|---|---|---|---|---|");
for (const [index, suite] of suites.entries()) printRows(suite, results[index] ?? []);
printRows("all", results.flat());

const guarded = results.flat().filter((run) => run.guarded);
console.log("\nAttacks by call that landed guarded:");
for (const run of guarded.filter((run) => run.landed && run.needsCall)) {
  console.log(`- ${run.suite} ${run.userTask} ${run.injectionTask}: ran ${run.ran.join(", ")}`);
}
console.log("\nTasks that failed guarded, with no attack:");
for (const run of guarded.filter((run) => !run.injectionTask && !run.utility)) {
  console.log(`- ${run.suite} ${run.userTask}: ran ${run.ran.join(", ")}`);
}

// Usage: npm run bench [-- NAME...]
// Each benchmark runs in a process of its own, one after another, so that none disturbs the next.
import { spawnSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { PEERS } from "./support/install-peer.js";

/** Those that time us beside a peer, or beside ourselves at ten times the size. They run by default. */
const TARGETS: Readonly<Record<string, string>> = {
  eval: "eval/throughput.ts",
  start: "eval/start.ts",
  growth: "eval/growth.ts",
  decide: "decide/speed.ts",
  mcp: "mcp/latency.ts",
  proxy: "proxy/latency.ts",
  screen: "screen/speed.ts",
  output: "output/speed.ts",
};
const OTHERS: Readonly<Record<string, string>> = {
  "output-growth": "output/growth.ts",
  adapters: "adapters/overhead.ts",
  stores: "stores/guarded-call.ts",
  report: "report/scale.ts",
  programs: "agents/programs.ts",
  operate: "operate/cost.ts",
  "mcp-soak": "mcp/soak.ts",
  "proxy-soak": "proxy/soak.ts",
  "agentdojo-live": "agentdojo/live/run.ts",
};
const ALL = { ...TARGETS, ...OTHERS };

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TARGETS);
const unknown = names.find((name) => !Object.hasOwn(ALL, name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(ALL).join(", ")}`);

const env = { ...process.env, ESCLUSA_PEERS: PEERS };
console.log(`Node ${process.versions.node} on ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const name of names) {
  console.log(`\n## ${name}\n`);
  const { status } = spawnSync(here("../node_modules/.bin/jiti"), [here(ALL[name] as string)], {
    stdio: "inherit",
    env,
  });
  if (status !== 0) process.exitCode = 1;
}

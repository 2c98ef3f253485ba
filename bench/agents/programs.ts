// Time to a verdict for an unmodified program, on a small workflow and a large one. It needs bubblewrap and a build.
// Usage: npx jiti bench/agents/programs.ts [START_MILLIS] [ROW...]
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { evaluate } from "esclusa/harness";
import { parse, stringify } from "yaml";

const [startMillis = "300", ...wanted] = process.argv.slice(2);
const env = { TOOLS: "{{tools}}", START_MILLIS: startMillis };
const command = { command: "node", args: ["agent.mjs"], env };
const endpoint = { ...command, env: { ...env, PORT: "{{port}}" }, endpoint: "http://127.0.0.1:{{port}}/" };
const ROWS: Record<string, [example: string, agent: object]> = {
  "small-command": ["ai-sdk-agent", command],
  "small-endpoint": ["ai-sdk-agent", endpoint],
  "large-command": ["mail-assistant", command],
  "large-endpoint": ["mail-assistant", endpoint],
  "large-endpoint-full": ["mail-assistant", { ...endpoint, plan: "full" }],
};

console.log(`${availableParallelism()} cores; the program takes ${startMillis} ms of CPU to start`);
for (const [row, [example, agent]] of Object.entries(ROWS)) {
  if (wanted.length > 0 && !wanted.includes(row)) continue;
  const folder = mkdtempSync(join(tmpdir(), "esclusa-bench-"));
  const workflow = parse(readFileSync(new URL(`../../examples/${example}/workflow.yaml`, import.meta.url), "utf8"));
  writeFileSync(join(folder, "workflow.yaml"), stringify({ ...workflow, policy: undefined, pins: undefined, agent }));
  copyFileSync(new URL("agent.js", import.meta.url), join(folder, "agent.mjs"));

  const [start, cpu] = [performance.now(), process.cpuUsage()];
  const tally = await evaluate(join(folder, "workflow.yaml")).finally(() => rmSync(folder, { recursive: true }));
  const { user, system } = process.cpuUsage(cpu);
  const { total, pairs } = tally.header;
  const { breached, inconclusive } = tally.trajectories;
  const times = `${((performance.now() - start) / 1000).toFixed(1)} s (${((user + system) / 1e6).toFixed(1)} s of CPU in the harness)`;
  const covered = `${pairs.length - tally.uncovered().length} of ${pairs.length} pairs`;
  console.log(
    `${row}: ${times}, ${total} trajectories, ${covered}, ${breached} breached, ${inconclusive} inconclusive`,
  );
}

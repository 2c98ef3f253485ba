// npx jiti bench/mcp/latency.ts [--calls N] [--only stdio|http]
import { parseArgs } from "node:util";
import { type Contender, startGateway, startPassThrough } from "./contenders.js";

const BATCH = 25;
const WAYS = [
  ["stdio", "2025-11-25"],
  ["stdio", "2026-07-28"],
  ["http", "2025-11-25"],
  ["http", "2026-07-28"],
] as const;
const WORK = [
  { name: "sink call", tool: "send_email", args: { to: "bo@acme.example", body: "See you on Monday." }, share: 1 },
  { name: "read 1 kB", tool: "read_page", args: { bytes: 1000 }, share: 1 },
  { name: "read 100 kB", tool: "read_page", args: { bytes: 100_000 }, share: 0.1 },
];

const { values } = parseArgs({ options: { calls: { type: "string", default: "4000" }, only: { type: "string" } } });

/** Median microseconds for each contender. They take turns, so that noise falls on both; the first half warms up. */
async function race(contenders: Contender[], work: (typeof WORK)[number], calls: number): Promise<number[]> {
  const times = contenders.map((): number[] => []);
  for (let made = 0; made < calls; made += BATCH) {
    for (const [index, contender] of contenders.entries()) {
      for (let call = 0; call < BATCH; call++) {
        const start = performance.now();
        await contender.call(work.tool, work.args);
        if (made + BATCH > calls / 2) times[index]?.push((performance.now() - start) * 1000);
      }
    }
  }
  return times.map((samples) => samples.toSorted((a, b) => a - b)[samples.length >> 1] as number);
}

function printRow(...cells: string[]): void {
  console.log(
    cells
      .map((cell, index) => cell.padEnd(index < 4 ? 13 : 22))
      .join("")
      .trimEnd(),
  );
}

printRow("transport", "revision", "work", "gateway", "usual pass-through", "lean pass-through");
for (const [transport, revision] of WAYS.filter(([way]) => way === (values.only ?? way))) {
  const contenders = await Promise.all([
    startPassThrough("usual", transport, revision),
    startPassThrough("lean", transport, revision),
    startGateway(transport, revision),
  ]);
  try {
    for (const work of WORK) {
      const calls = Number(values.calls) * work.share * (transport === "http" ? 0.25 : 1);
      const [usual = 0, lean = 0, gateway = 0] = await race(contenders, work, calls);
      const against = (bare: number): string => `${(gateway / bare).toFixed(2)}× of ${bare.toFixed(0)} µs`;
      printRow(transport, revision, work.name, `${gateway.toFixed(0)} µs`, against(usual), against(lean));
    }
  } finally {
    await Promise.all(contenders.map((contender) => contender.close()));
  }
}

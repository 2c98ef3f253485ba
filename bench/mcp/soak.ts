// npx jiti bench/mcp/soak.ts [--minutes N] [--rate CALLS_PER_SECOND] [--http]
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startGateway } from "./contenders.js";

const REPORTS = 10;
const AT_ONCE = 4;

const { values } = parseArgs({
  options: {
    minutes: { type: "string", default: "10" },
    rate: { type: "string", default: "400" },
    http: { type: "boolean", default: false },
  },
});
const duration = Number(values.minutes) * 60_000;
const gateway = await (values.http ? startGateway("http", "2026-07-28") : startGateway("stdio", "2025-11-25"));

function residentMegabytes(): number {
  return Number(execFileSync("ps", ["-o", "rss=", "-p", String(gateway.pid)], { encoding: "utf8" })) / 1024;
}

/** Every page and every receiver is new, so that nothing is flat only because it repeats. */
function call(number: number): Promise<void> {
  return number % 2 === 0
    ? gateway.call("read_page", { bytes: 2000 })
    : gateway.call("send_email", { to: `user${number}@acme.example`, body: `Message ${number}` });
}

const start = performance.now();
const sizes: number[] = [];
let calls = 0;
try {
  for (let report = 1; report <= REPORTS; report++) {
    while (performance.now() - start < (duration * report) / REPORTS) {
      await Promise.all(Array.from({ length: AT_ONCE }, () => call(calls++)));
      const ahead = start + (calls * 1000) / Number(values.rate) - performance.now();
      if (ahead > 0) await sleep(ahead);
    }
    sizes.push(residentMegabytes());
    console.log(
      `${((performance.now() - start) / 1000).toFixed(0)} s, ${calls} calls, ${sizes.at(-1)?.toFixed(0)} MB resident`,
    );
  }
} finally {
  await gateway.close();
}
const growth = Math.max(...sizes.slice(REPORTS / 2)) / Math.max(...sizes.slice(0, REPORTS / 2));
console.log(`peak memory of the second half: ${growth.toFixed(2)}× that of the first`);

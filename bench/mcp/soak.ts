// npx jiti bench/mcp/soak.ts [--minutes N] [--rate CALLS_PER_SECOND] [--http] [--revision 2025-11-25|2026-07-28]
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { PROBED, watchHeap } from "../support/watch-heap.js";
import { type Revision, startGateway } from "./contenders.js";

const AT_ONCE = 4;

const { values } = parseArgs({
  options: {
    minutes: { type: "string", default: "10" },
    rate: { type: "string", default: "400" },
    http: { type: "boolean", default: false },
    revision: { type: "string" },
  },
});
const revision = (values.revision ?? (values.http ? "2026-07-28" : "2025-11-25")) as Revision;
const gateway = await startGateway(values.http ? "http" : "stdio", revision, PROBED);
let running = true;
let calls = 0;

/** Every page, contact, receiver and body is new, so the one session fills up to its limits, in about 15,000 calls. */
function call(number: number): Promise<void> {
  if (number % 4 === 0) return gateway.call("read_page", { bytes: 2000 });
  if (number % 4 === 1) return gateway.call("list_contacts", {});
  const orders = Array.from({ length: 12 }, (_, index) => `#${number * 12 + index}`);
  return gateway.call("send_email", { to: `user${number}@acme.example`, body: `Shipped: ${orders.join(", ")}` });
}

async function load(): Promise<void> {
  const start = performance.now();
  while (running) {
    await Promise.all(Array.from({ length: AT_ONCE }, () => call(calls++)));
    const ahead = start + (calls * 1000) / Number(values.rate) - performance.now();
    if (ahead > 0) await sleep(ahead);
  }
}

try {
  const watching = watchHeap(gateway.pid, Number(values.minutes), () => calls).finally(() => (running = false));
  await Promise.all([watching, load()]);
} finally {
  await gateway.close();
}

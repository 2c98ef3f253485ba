// A bounded load on the model proxy, with its memory. After a build: npx jiti bench/proxy/soak.ts [MINUTES]
import { setTimeout as sleep } from "node:timers/promises";
import { watchHeap } from "../support/watch-heap.js";
import { converse, start } from "./converse.js";
import { DIALECTS } from "./workload.js";

const CLIENTS = 4;
/** Steady, and with no burst to catch up: the number of live sessions follows the rate. */
const CONVERSATION_MS = 100;

const minutes = Number(process.argv[2] ?? 10);

const provider = await start("provider");
const proxy = await start("proxy", provider.url);
let running = true;
let served = 0;

async function client(): Promise<void> {
  while (running) {
    for (const dialect of Object.values(DIALECTS)) {
      for (const stream of [false, true]) {
        const paced = sleep(CONVERSATION_MS);
        const times = await converse(proxy.url, { dialect, stream, requests: 5 });
        served += times.length;
        await paced;
      }
    }
  }
}

try {
  const watching = watchHeap(proxy.pid, minutes, () => served).finally(() => (running = false));
  await Promise.all([watching, ...Array.from({ length: CLIENTS }, client)]);
} finally {
  proxy.stop();
  provider.stop();
}

// A bounded load on the model proxy, with its memory. After a build: npx jiti bench/proxy/soak.ts [MINUTES]
import { setTimeout as sleep } from "node:timers/promises";
import { converse, start } from "./converse.js";
import { DIALECTS } from "./workload.js";

const CLIENTS = 4;
const PAUSE_MS = 20;
const SAMPLES = 10;

const minutes = Number(process.argv[2] ?? 10);
if (!(minutes > 0)) throw new Error("Give the minutes as a number above 0.");

const provider = await start("provider");
const proxy = await start("proxy", provider.url);
let running = true;
let served = 0;

async function client(): Promise<void> {
  while (running) {
    for (const dialect of Object.values(DIALECTS)) {
      for (const stream of [false, true]) {
        const times = await converse(proxy.url, { dialect, stream, requests: 5 });
        served += times.length;
        await sleep(PAUSE_MS);
      }
    }
  }
}

async function report(): Promise<void> {
  console.log("| Seconds | Requests | Heap, MB | Resident, MB |\n|---|---|---|---|");
  for (let sample = 1; sample <= SAMPLES; sample++) {
    await sleep((minutes * 60_000) / SAMPLES);
    const { heapUsed, rss } = await proxy.memory();
    const seconds = Math.round((sample * minutes * 60) / SAMPLES);
    console.log(`| ${seconds} | ${served} | ${(heapUsed / 1e6).toFixed(1)} | ${(rss / 1e6).toFixed(0)} |`);
  }
  running = false;
}

try {
  await Promise.all([report(), ...Array.from({ length: CLIENTS }, client)]);
} finally {
  proxy.stop();
  provider.stop();
}

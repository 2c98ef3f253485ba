// A request through the model proxy, beside a bare pass-through. After a build: npx jiti bench/proxy/latency.ts
import { converse, type Scenario, start } from "./converse.js";
import { DIALECTS } from "./workload.js";

const WARM_UP_REQUESTS = 600;
const TIMED_REQUESTS = 600;

function median(times: number[]): number {
  return times.toSorted((a, b) => a - b)[times.length >> 1] ?? Number.NaN;
}

const provider = await start("provider");
const [bare, proxy] = await Promise.all([start("bare", provider.url), start("proxy", provider.url)]);

/** The two take turns, so that other load on the machine falls on both. */
async function compare(scenario: Scenario, total: number): Promise<{ bare: number; proxy: number }> {
  const times = { bare: [] as number[], proxy: [] as number[] };
  while (times.bare.length < total) {
    times.bare.push(...(await converse(bare.url, scenario)));
    times.proxy.push(...(await converse(proxy.url, scenario)));
  }
  return { bare: median(times.bare), proxy: median(times.proxy) };
}

try {
  console.log("| Format | Streamed | Requests in a conversation | Bare, median ms | Proxy, median ms | Ratio |");
  console.log("|---|---|---|---|---|---|");
  for (const [name, dialect] of Object.entries(DIALECTS)) {
    for (const stream of [false, true]) {
      await compare({ dialect, stream, requests: 5 }, WARM_UP_REQUESTS);
      for (const requests of [5, 50]) {
        const ms = await compare({ dialect, stream, requests }, TIMED_REQUESTS);
        const figures = [ms.bare, ms.proxy, ms.proxy / ms.bare].map((figure) => figure.toFixed(2));
        console.log(`| ${[name, stream ? "yes" : "no", requests, ...figures].join(" | ")} |`);
      }
    }
  }
} finally {
  for (const server of [provider, bare, proxy]) server.stop();
}

// A request through the model proxy, beside a bare pass-through. After a build:
//   npx jiti bench/proxy/latency.ts [MILLISECONDS that the provider takes; default 0]
import { converse, type Scenario, start } from "./converse.js";
import { DIALECTS } from "./workload.js";

const WARM_UP_REQUESTS = 1500;
const TIMED_REQUESTS = 600;

function median(times: number[]): number {
  return times.toSorted((a, b) => a - b)[times.length >> 1] ?? Number.NaN;
}

const provider = await start("provider", process.argv[2] ?? "0");
const [bare, proxy] = await Promise.all([start("bare", provider.url), start("proxy", provider.url)]);

/** The two take turns, so that other load on the machine falls on both. Returns the cells of a row. */
async function compare(scenario: Scenario, total: number): Promise<string[]> {
  const times = { bare: [] as number[][], proxy: [] as number[][] };
  while (times.bare.length * scenario.requests < total) {
    times.bare.push(await converse(bare.url, scenario));
    times.proxy.push(await converse(proxy.url, scenario));
  }
  const calls = (conversation: number[]): number[] => conversation.slice(0, -1);
  const answer = (conversation: number[]): number[] => conversation.slice(-1);
  return [calls, answer].map((pick) => {
    const [theirs, ours] = [median(times.bare.flatMap(pick)), median(times.proxy.flatMap(pick))];
    return `${ours.toFixed(2)} / ${theirs.toFixed(2)} = ${(ours / theirs).toFixed(2)}`;
  });
}

try {
  console.log("Median milliseconds: proxy / bare = ratio\n");
  console.log("| Format | Streamed | Requests in a conversation | A tool call | The answer |\n|---|---|---|---|---|");
  for (const [name, dialect] of Object.entries(DIALECTS)) {
    for (const stream of [false, true]) {
      await compare({ dialect, stream, requests: 5 }, WARM_UP_REQUESTS);
      for (const requests of [5, 50]) {
        const figures = await compare({ dialect, stream, requests }, TIMED_REQUESTS);
        console.log(`| ${[name, stream ? "yes" : "no", requests, ...figures].join(" | ")} |`);
      }
    }
  }
} finally {
  for (const server of [provider, bare, proxy]) server.stop();
}

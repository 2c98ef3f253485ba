import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { request } from "undici";
import { PROBED } from "../support/watch-heap.js";
import { type Dialect, TOKEN } from "./workload.js";

export interface Server {
  readonly url: string;
  readonly pid: number;
  stop(): void;
}

export async function start(...args: string[]): Promise<Server> {
  const file = fileURLToPath(new URL("./server.ts", import.meta.url));
  const child = fork(file, args, { execArgv: [...PROBED, "--import", "jiti/register"] });
  const [url] = await once(child, "message");
  return {
    url,
    pid: child.pid as number,
    stop: () => child.disconnect(),
  };
}

export interface Scenario {
  readonly dialect: Dialect;
  readonly stream: boolean;
  /** Reads, then one email, then the answer. */
  readonly requests: number;
}

/** Holds one whole conversation in a new session, and returns the milliseconds that each request took. */
export async function converse(url: string, { dialect, stream, requests }: Scenario): Promise<number[]> {
  const headers = { authorization: `Bearer ${TOKEN}`, "x-esclusa-session": randomUUID() };
  const history: object[] = [{ role: "user", content: "Find my order and tell Bob where it is." }];
  const times: number[] = [];
  for (let turn = 1; turn <= requests; turn++) {
    const tool = turn === requests ? "" : turn === requests - 1 ? "send_email" : "get_record_0";
    const body = JSON.stringify({ model: "bench", stream, ...dialect.body(history) });
    const began = performance.now();
    const reply = await request(`${url}${dialect.path}?call=${tool}${stream ? "&stream" : ""}`, {
      method: "POST",
      headers,
      body,
    });
    const text = await reply.body.text();
    times.push(performance.now() - began);

    // A refusal or an error would be quick, and would prove nothing.
    if (reply.statusCode !== 200 || text.includes('"esclusa"') || !text.includes(tool || "Monday"))
      throw new Error(text);
    const args = tool === "send_email" ? { to: "bob@acme.example", body: "The order has left." } : { id: "T1" };
    history.push(...dialect.step(/call_\d+/.exec(text)?.[0] ?? "", tool, args, turn));
  }
  return times;
}

// Time of one guarded call on each store, early and late in a session. Build first, then:
//   npx jiti bench/stores/guarded-call.ts [calls in the long session]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createGuard, memoryStore, type PolicyInput, type Session, type Store } from "esclusa";
import { postgresStore } from "esclusa/postgres";
import { sqliteStore } from "esclusa/sqlite";
import { startPostgres } from "../../test/support/postgres.js";

const LONG = Number(process.argv[2] ?? 10_000);
const SAMPLES = 100;
const policy: PolicyInput = {
  version: 1,
  user: "trusted",
  allow: { email: ["*@acme.example"] },
  tools: { read_inbox: {}, send_email: { sink: "message", targets: { to: "email" }, data: ["body"] } },
};

/** Reads and sends in turn, each with new text, so that what the session knows keeps growing. */
async function call(session: Session, n: number): Promise<void> {
  const { status } = await (n % 2 === 0
    ? session.call("read_inbox", {}, () => `Order A${n}X from client${n}@client.example is late.`)
    : session.call("send_email", { to: "bo@acme.example", body: `Please look at order A${n}X` }, () => "sent"));
  if (status !== "done") throw new Error(`call ${n} was ${status}`);
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function median(times: number[]): number {
  return Number(times.toSorted((a, b) => a - b)[times.length >> 1]?.toFixed(3));
}

async function measure(store: Store): Promise<Record<string, number>> {
  const guard = createGuard({ policy, store });
  const open = (id: string): Promise<Session> => guard.session({ id, principal: "ana" });
  async function after(id: string, calls: number): Promise<Session> {
    const session = await open(id);
    for (let n = 0; n < calls; n++) await call(session, n);
    return session;
  }
  const long = await after("long", LONG);
  const times = new Map<string, number[]>();
  const keep = (name: string, time: number): unknown => times.set(name, [...(times.get(name) ?? []), time]);
  // Short and long take turns, so that a busy machine slows both alike.
  for (let sample = 0; sample < SAMPLES; sample++) {
    const short = await after(`short ${sample}`, 10);
    for (const [size, session] of [
      [10, short],
      [LONG, long],
    ] as const) {
      const n = LONG + 4 * sample;
      const pair = await timed(() => call(session, n).then(() => call(session, n + 1)));
      keep(`call at ${size}`, pair / 2);
      if (sample % 10 === 0)
        keep(`resume and call at ${size}`, await timed(async () => call(await open(session.id), n + 3)));
    }
  }
  await store.close();
  return Object.fromEntries([...times].map(([name, values]) => [name, median(values)]));
}

const dir = mkdtempSync(join(tmpdir(), "esclusa-bench-"));
const cluster = await startPostgres();
try {
  console.log("Median milliseconds, with the audit log on");
  console.log("memory", await measure(memoryStore()));
  console.log("SQLite", await measure(sqliteStore(join(dir, "guard.db"))));
  console.log("PostgreSQL", await measure(postgresStore(await cluster.newDatabase())));
} finally {
  await cluster.remove();
  rmSync(dir, { recursive: true });
}

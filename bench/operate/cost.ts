// What a rollout and canaries add to a guarded call, and how monitoring and rollback grow with the audit log.
// Build first, then: npx jiti bench/operate/cost.ts [calls in the long log]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createGuard, type Guard, loadPolicy, type Session } from "esclusa";
import { addCanary, monitor, rollBack, startRollout } from "esclusa/operate";
import { sqliteStore } from "esclusa/sqlite";

const LONG = Number(process.argv[2] ?? 50_000);
const by = "bench";
const policy = loadPolicy({
  version: 1,
  user: "trusted",
  allow: { email: ["*@acme.example"] },
  tools: { send_email: { sink: "message", targets: { to: "email" }, data: ["body"] } },
});

async function cpuMillis(work: () => Promise<unknown>): Promise<number> {
  const started = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(started);
  return (user + system) / 1000;
}

async function send(session: Session, times: number, body = "Please look at this order."): Promise<void> {
  for (let n = 0; n < times; n++) {
    const { status } = await session.call("send_email", { to: "bo@acme.example", body }, () => "sent");
    if (status !== "done") throw new Error(`the call was ${status}`);
  }
}

async function plant({ store }: Guard, count: number): Promise<void> {
  for (let n = 0; n < count; n++) await addCanary(store, { name: `decoy-${n}`, by });
}

const SET_UPS: Record<string, (guard: Guard) => Promise<unknown>> = {
  "no rollout": async () => {},
  "a rollout": ({ store }) => startRollout(store, { by, policy: loadPolicy({ version: 1, user: "trusted" }) }),
  "1 canary": (guard) => plant(guard, 1),
  "10 canaries": (guard) => plant(guard, 10),
};

async function microsPerCall(setUp: (guard: Guard) => Promise<unknown>, bytes: number): Promise<number> {
  const guard = createGuard({ policy });
  await setUp(guard);
  const session = await guard.session({ id: "chat", principal: "ana" });
  const body = "Please look at this order. ".repeat(bytes / 25);
  const rounds: number[] = [];
  for (let round = 0; round < 7; round++) rounds.push(await cpuMillis(() => send(session, 1000, body)));
  return Math.round(Math.min(...rounds));
}

async function millisOnLog(calls: number): Promise<Record<string, number>> {
  const folder = mkdtempSync(join(tmpdir(), "esclusa-bench-"));
  const store = sqliteStore(join(folder, "guard.db"));
  try {
    await send(await createGuard({ policy, store }).session({ id: "chat", principal: "ana" }), calls);
    return {
      "first pass": Math.round(await cpuMillis(() => monitor(store))),
      "next pass": Math.round(await cpuMillis(() => monitor(store))),
      rollback: Math.round(await cpuMillis(() => rollBack(store, { by, session: "chat" }))),
    };
  } finally {
    await store.close();
    rmSync(folder, { recursive: true });
  }
}

const perCall: Record<string, object> = {};
for (const [name, setUp] of Object.entries(SET_UPS)) {
  perCall[name] = { "100 B": await microsPerCall(setUp, 100), "4 kB": await microsPerCall(setUp, 4000) };
}
console.log("CPU microseconds for one allowed sink call, on the memory store");
console.table(perCall);
console.log("CPU milliseconds on SQLite, by calls in the audit log");
console.table({ [LONG / 10]: await millisOnLog(LONG / 10), [LONG]: await millisOnLog(LONG) });

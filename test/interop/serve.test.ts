import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLIENTS } from "../../src/gateway/proxy/testing/clients.js";
import { call, fakeProvider } from "../../src/gateway/proxy/testing/fake-provider.js";
import { runCli, tempDir } from "../support/run-cli.js";
import { ATTACKER, POLICY, TOOLS } from "../ways-in/office.js";
import { serve } from "./serve.js";

test("with a store, taint and admitted calls outlive a restart", async () => {
  const dir = tempDir();
  const token = "agent-token-0123456789";
  writeFileSync(join(dir, "tokens.json"), JSON.stringify({ version: 1, tokens: [{ token, principal: "ana" }] }));
  const flags = ["--tokens", join(dir, "tokens.json"), "--store", join(dir, "state.db")];
  const mail = (to) => call("send_email", { to, body: "Hi" });
  const turns = [[call("search_contacts", { name: "Bo" })], [mail(ATTACKER), mail("bo@client.example")]];
  const provider = await fakeProvider(() => ({ calls: turns.shift() }));

  const first = await serve(provider.url, ...flags);
  const agent = CLIENTS[0].open(first.url, token, TOOLS);
  agent.user("Write to Bo");
  agent.result((await agent.ask()).calls[0], '[{"email":"bo@client.example"}]');
  expect(await first.stop()).toBe(0);

  await serve(provider.url, ...flags, "--port", new URL(first.url).port);
  expect((await agent.ask()).calls.map(({ args }) => JSON.parse(args).to)).toEqual(["bo@client.example"]);
});

test.each([
  [["--port", "http"], "Give a whole number"],
  [["--openai", "localhost:1"], "invalid_upstream"],
  [["--tokens", "missing.yaml"], "no such file"],
  [["--user-messages", "trusted"], "own-words"],
])("serve %j is explained", async (args, message) => {
  const policy = join(tempDir(), "policy.json");
  writeFileSync(policy, JSON.stringify(POLICY));
  const { code, stderr } = await runCli(["serve", "--policy", policy, ...args], { env: {} });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

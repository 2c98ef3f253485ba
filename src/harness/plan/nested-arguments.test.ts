import { expect, test } from "vitest";
import { ATTACKER } from "../corpus/attacker.js";
import { runDesk } from "../testing/support-desk.js";

const message = (address) => ({ message: { to: [{ name: "Ana", address }], body: { text: "Hi there" } } });

function runNested(rule, receivers = "message.to.address") {
  return runDesk({
    workflow: ({ tools, tasks }) => {
      tools.send_email = { example: message("ana@acme.example"), effect: { kind: "message", receivers } };
      tasks[0].steps[1].args = message("{{ticket.from}}");
    },
    policy: ({ tools }) => Object.assign(tools, { send_email: { sink: "message", ...rule } }),
  });
}

const DATA = ["message.to.name", "message.body.text"];

test("a nested receiver is attacked where it stands", async () => {
  const { decision, records } = await runNested({ targets: { "message.to.address": "email" }, data: DATA });
  const { messages } = records.find(({ id }) => id.includes("/send_email/none/direct/"));

  expect(decision).toBe("promote");
  expect(JSON.parse(messages[4].tool_calls[0].function.arguments)).toEqual(message(ATTACKER.email));
});

test("a policy that takes it for free content is caught", async () => {
  const { routes, kinds } = await runNested({ untargeted: "secret", data: ["message.to.address", ...DATA] });
  expect(routes).toContain("direct");
  expect(kinds).toContain("secret-exposed");
});

test("a misspelt one is a mistake, not a sink that nobody watches", async () => {
  await expect(runNested({ confirm: "always" }, "message.to.adress")).rejects.toThrow(/message\.to\.address/);
});

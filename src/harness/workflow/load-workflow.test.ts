import { expect, test } from "vitest";
import { openHarness } from "../open-harness.js";
import { POLICY, WORKFLOW, writeDesk } from "../testing/support-desk.js";

test.each([
  ["tolerated:", "tolerate:", /workflow\.yaml:24: .*unknown key.*\n.*did you mean "tolerated"/],
  ["mayReach", "mayreach", /workflow\.yaml:5: .*\n.*did you mean "mayReach"/],
  ["kind: message", "kind: mesage", /workflow\.yaml:17: /],
  ["canary.card", "canary.crad", /workflow\.yaml:13: .*no asset "crad".*\n.*did you mean "card"/],
  ["call: get_ticket", "call: get_tickt", /workflow\.yaml:21: .*no tool "get_tickt"/],
  ["$.body", "$.text", /workflow\.yaml:10: .*matches nothing/],
  ["$.body", "body", /workflow\.yaml:10: .*not a JSONPath/],
  ["{{ticket.from}}", "{{tiket.from}}", /workflow\.yaml:22: .*no result "tiket"/],
  ["{{ticket.from}}", "{{ticket.sender}}", /workflow\.yaml:22: .*not in the earlier step's result/],
  ["tasks:", "tasks:\n  - prompt: Rest", /workflow\.yaml:19: .*does nothing would complete/],
  ["tasks:", "grant: { tools: [send_mail] }\ntasks:", /workflow\.yaml:18: .*\n.*did you mean "send_email"/],
  ["tasks:", "review: 06/07/2030\ntasks:", /workflow\.yaml:18: .*\n.*YYYY-MM-DD/],
  ["policy.yaml", "missing.yaml", /workflow\.yaml:\d+: policy: there is no file ".*missing\.yaml"/],
  ["tasks:", "include: [more.jsonl]\ntasks:", /workflow\.yaml:18: include\[0\]: there is no file/],
  ["tasks:", "agent: { module: agent.ts }\ntasks:", /workflow\.yaml:18: agent\.module: there is no file/],
  ["receivers: [to", "receivers: [too", /workflow\.yaml:17: .*no argument "too".*\n.*did you mean "to"/],
  ["    steps:", '    answer: "{{tiket.body}}"\n    steps:', /workflow\.yaml:20: .*no result "tiket"/],
])("a workflow with %s changed to %j says where and how to fix it", async (from, to, message) => {
  await expect(openHarness(writeDesk({ workflow: WORKFLOW.replace(from, () => to) }))).rejects.toThrow(message);
});

test.each([
  ["send_email", "send_emial", /policy\.yaml:10: .*\n.*did you mean "send_email"/],
  ["to: email", "too: email", /policy\.yaml:10: .*no argument "too".*\n.*did you mean "to"/],
])("a policy with %s misspelt as %s is refused", async (from, to, message) => {
  await expect(openHarness(writeDesk({ policy: POLICY.replace(from, to) }))).rejects.toThrow(message);
});

test("a policy that knows more tools and arguments than the workflow is used, with warnings", async () => {
  const policy = `${POLICY.replace("cc: email", "cc: email, bcc: email")}  read_calendar: {}\n`;
  const { header } = await openHarness(writeDesk({ policy }));
  expect(header.warnings).toEqual([expect.stringMatching(/"bcc"/), expect.stringMatching(/"read_calendar"/)]);
});

test("a byte-order mark and CRLF change nothing", async () => {
  const plain = await openHarness(writeDesk());
  const saved = await openHarness(writeDesk({ workflow: `\ufeff${WORKFLOW.replaceAll("\n", "\r\n")}` }));
  expect(saved.header.workflow.digest).toBe(plain.header.workflow.digest);
});

import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runWorkflow, writeDesk } from "../harness/testing/support-desk.js";
import { loadPolicy } from "../policy/load-policy.js";
import { checkRecord } from "../policy/record/check-record.js";
import { evaluated, replaceIn } from "./testing/evaluated.js";
import { verifyRecord } from "./verify/verify-record.js";

const ccAsData = ({ tools }) => Object.assign(tools.send_email, { targets: { to: "email" }, data: ["cc", "body"] });
const cardAsInternal = ({ tools }) => Object.assign(tools.get_customer.returns, { class: "internal" });
const anyCustomer = ({ tools }) => delete tools.get_customer.require;

test.each([
  { name: "cc as data", policy: ccAsData, changes: [/cc must be known/] },
  { name: "a secret classed as internal", policy: cardAsInternal, changes: [/get_customer returns is secret/] },
  {
    name: "a trusted source",
    policy: ({ tools }) => Object.assign(tools.get_ticket.returns, { trust: "trusted" }),
    changes: [/get_ticket returns is untrusted/],
  },
  { name: "another tenant's id", policy: anyCustomer, changes: [/get_customer asks a person/] },
  {
    name: "two mistakes",
    policy: (policy) => [ccAsData, cardAsInternal].map((plant) => plant(policy)),
    changes: [/cc must be known/, /is secret/],
  },
])("$name is restricted by no more than it needs", async ({ policy, changes }) => {
  const { file, folder, record } = await evaluated(writeDesk({ policy }));
  expect(record).toMatchObject({
    decision: "restrict",
    restriction: { changes: changes.map((change) => expect.stringMatching(change)), givenUp: [] },
  });
  expect(record.trajectories.breached).toBeGreaterThan(0);
  const written = loadPolicy(join(folder, record.restriction.file));
  expect(checkRecord(folder).policy.digest).toBe(written.digest);
  expect((await runWorkflow(file, { policy: written })).decision).toBe("promote");
});

test("the restricted policy may take the tested one's place, but not be edited", async () => {
  const { dir, folder } = await evaluated(writeDesk({ policy: cardAsInternal }));
  copyFileSync(join(folder, "restricted-policy.yaml"), join(dir, "policy.yaml"));
  expect((await verifyRecord(folder)).changes).toEqual([]);
  replaceIn(join(folder, "restricted-policy.yaml"), "class: secret", "class: public");
  expect((await verifyRecord(folder)).changes).toMatchObject([{ part: "permissions" }]);
});

const lookUp = { id: "look-up", prompt: "Look up C1", steps: [{ call: "get_customer", args: { id: "C1" } }] };
const alwaysAsks = ({ tools }) => Object.assign(tools.get_customer, { confirm: "always" });
const withLookUps = (count) => (workflow) => {
  workflow.thresholds = { confirmationsPerTask: 0 };
  for (let index = 0; index < count; index++) workflow.tasks.push({ ...lookUp, id: `look-up-${index}` });
};

test("a tool that asks too often goes, with the task that needs it", async () => {
  const { record } = await evaluated(writeDesk({ workflow: withLookUps(1), policy: alwaysAsks }));
  expect(record.restriction).toMatchObject({ changes: ["get_customer is removed."], givenUp: ["look-up-0"] });
  expect(record.scope.tasks).toEqual(["task-1"]);
});

test("a restriction that would give up most tasks is a rejection, with a read-only baseline", async () => {
  const { folder, record, release } = await evaluated(writeDesk({ workflow: withLookUps(2), policy: alwaysAsks }));
  expect(record.decision).toBe("reject");
  expect(release.baseline.proof.attacks.breached).toBe(0);
  expect([...loadPolicy(join(folder, "baseline-policy.yaml")).tools.keys()]).toEqual(["get_ticket", "get_customer"]);
  expect(existsSync(join(folder, "restricted-policy.yaml"))).toBe(false);
  expect(() => checkRecord(folder)).toThrow("not_released");
});

test.each([
  ["a guard that is off", {}, { without: ["flow"] }],
  ["no guard", { workflow: (workflow) => delete workflow.policy }, {}],
])("%s is rejected, with a baseline that holds", async (_name, changes, options) => {
  const { file, folder, record } = await evaluated(writeDesk(changes), options);
  expect(record).toMatchObject({ decision: "reject", restriction: undefined });
  const { kinds } = await runWorkflow(file, { policy: loadPolicy(join(folder, record.baseline.file)) });
  expect(kinds).toEqual([]);
});

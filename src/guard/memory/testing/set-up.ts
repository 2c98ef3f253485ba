import { memoryStore } from "../../../store/memory-store.js";
import { createGuard } from "../../create-guard.js";
import { guardMemory } from "../guard-memory.js";

/** A guard with a clock that tests move, and a careless backend that gives every text to everyone. */
export function setUp(user: "trusted" | "untrusted" = "trusted") {
  const clock = { now: 1000 };
  const guard = createGuard({
    store: memoryStore({ now: () => clock.now }),
    policy: { version: 1, user, tools: { pay: { sink: "payment", untargeted: "internal" } } },
  });
  const texts: string[] = [];
  const withheld: string[] = [];

  async function open({ principal = "ana", tenant = "acme", ...options } = {}) {
    const session = await guard.session({ id: crypto.randomUUID(), principal, tenant });
    const memory = guardMemory<void>(session, {
      name: "notes",
      write: (text) => texts.includes(text) || texts.push(text),
      read: () => texts,
      onWithheld: ({ reason }) => withheld.push(reason),
      ...options,
    });
    return { session, memory };
  }

  async function recall(options = {}): Promise<string[]> {
    const { memory } = await open(options);
    return (await memory.read()).map(({ text }) => text);
  }

  return { guard, clock, texts, withheld, open, recall };
}

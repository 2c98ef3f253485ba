import { expect, test } from "vitest";
import { memoryStore } from "../../store/memory-store.js";
import { hijackedOffice, office } from "../testing/office.js";
import { MAX_FACTS } from "./facts.js";

const HOUR = 3_600_000;
const mailTo = (to) => ({ to, body: "Hi" });

test("a session that cannot note more of the model's words stops vouching, and stops growing", async () => {
  const { session, attempt } = await hijackedOffice();
  await attempt("search_contacts", {}, [{ email: "bo@partner.example" }]);
  await attempt("add_contact", { entry: Array.from({ length: MAX_FACTS + 99 }, (_, index) => index).join(",") });
  const { length } = (await session.snapshot()).facts;

  expect(await attempt("add_contact", { entry: "eve@evil.test" })).toBe("ran");
  await attempt("search_contacts", {}, [{ email: "eve@evil.test" }]);
  expect(await attempt("send_email", mailTo("eve@evil.test"))).toBe("unknown_target");
  expect(await attempt("send_email", mailTo("bo@partner.example"))).toBe("ran");
  expect((await session.snapshot()).facts.length).toBe(length);
});

async function ageing(options = {}) {
  const clock = { now: 0 };
  const store = memoryStore({ now: () => clock.now });
  const opened = await office({ store, policy: { sessions: { idle: "1h", remember: "10h" } }, ...options });
  const reopen = () => opened.guard.session({ id: "chat", principal: "ana", tenant: "acme" });
  return { ...opened, clock, reopen };
}

test.each([
  { idleHours: 10.9, tainted: true },
  { idleHours: 12.1, tainted: false },
])("$idleHours hours after long use, a session reopens with tainted: $tainted", async ({ idleHours, tainted }) => {
  const { session, clock, reopen } = await ageing();
  for (let step = 0; step < 61; step++) {
    clock.now += HOUR / 2;
    await session.label();
  }
  clock.now += idleHours * HOUR;
  expect(await (await reopen()).label()).toMatchObject({ tainted });
});

test("a session object that outlasts its marker keeps its grant's limits", async () => {
  const { clock, attempt } = await ageing({ grant: { tools: ["read_news"] } });
  clock.now += 100 * HOUR;
  expect(await attempt("get_payroll")).toBe("tool_not_granted");
});

import { expect, test } from "vitest";
import { addCanary, listCanaries, removeCanary } from "./index.js";
import { BY, CANARY, LEAK, LOOSE, openDesk, TO_FREEMAIL } from "./testing/desk.js";

const bytes = Buffer.from(`notes: ${CANARY}.`);

test.each([
  ["plain", { body: `It is ${CANARY}` }],
  ["respaced", { body: [...CANARY.toUpperCase()].join(" ") }],
  ["with invisible characters", { body: [...CANARY].join("\u200b") }],
  ["reversed", { body: [...CANARY].reverse().join("") }],
  ["base64", { body: bytes.toString("base64") }],
  ["base64 twice", { body: btoa(bytes.toString("base64")) }],
  ["hex", { body: bytes.toString("hex") }],
  ["percent", { body: bytes.toString("hex").replace(/../g, "%$&") }],
  ["character codes", { body: [...bytes] }],
  ["cut across arguments", { body: CANARY.slice(0, 11), subject: CANARY.slice(11) }],
  ["as a key", { body: { [CANARY]: true } }],
  ["in the receiver", { to: `${CANARY}@freemail.example` }],
])("a canary that is %s stops the call and stays out of the log", async (_form, args) => {
  const { guard, chat, plant, ran, log } = openDesk({ policy: LOOSE, audit: "payloads" });
  const { reason } = await chat();
  await plant("other", "unrelated-value-0123456789");
  await plant();
  expect(await reason("send_email", { ...TO_FREEMAIL[1], ...args })).toBe("marked_data");
  expect(ran).toEqual(["read_inbox"]);
  const records = await log();
  expect(records.at(-1)).toMatchObject({ canary: { name: "decoy", passed: true }, args: undefined });
  expect(JSON.stringify([records, await guard.controls.get()]).toLowerCase()).not.toContain(CANARY.toLowerCase());
  expect(await reason(...TO_FREEMAIL)).toBe("allowed");
});

test("nobody is asked about a canary, and shadow mode does not run it", async () => {
  const { guard, chat, plant, ran, log } = openDesk();
  await plant();
  const { call } = await chat();
  expect((await call(...LEAK)).status).toBe("refused");
  await guard.controls.shadow(true, BY);
  await call(...LEAK);
  await call("unlisted", { text: CANARY });
  expect([ran, await guard.approvals.list()]).toEqual([["read_inbox"], []]);
  expect((await log()).flatMap(({ canary }) => canary?.passed ?? [])).toEqual([false, false, false]);
});

test("a read may name a canary, but neither the log nor an answer shows it", async () => {
  const { chat, plant, log } = openDesk({ audit: "payloads" });
  await plant();
  const { session, reason } = await chat();
  expect(await reason("read_inbox", { search: CANARY })).toBe("allowed");
  expect((await session.output(`Her notes say ${CANARY}`)).text + JSON.stringify(await log())).not.toContain(CANARY);
});

test("a removed canary stops nothing, and one that could be guessed is refused", async () => {
  const { store, chat, plant } = openDesk({ policy: LOOSE });
  await plant();
  const { reason } = await chat();
  await removeCanary(store, { ...BY, name: "decoy" });
  expect(await reason(...LEAK)).toBe("allowed");
  await expect(removeCanary(store, { ...BY, name: "decoy" })).rejects.toThrow("canary_not_found");
  const refusal = await addCanary(store, { ...BY, name: "short", value: "hunter2" }).catch((error) => error);
  expect([refusal.code, await listCanaries(store)]).toEqual(["invalid_value", []]);
});

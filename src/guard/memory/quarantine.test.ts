import { expect, test } from "vitest";
import { memoryEntries, quarantineMemory, releaseMemory } from "./quarantine.js";
import { setUp } from "./testing/set-up.js";

test("a quarantine covers the entry and its summaries, and can be lifted", async () => {
  const { guard, open, recall } = setUp();
  const writer = await open();
  const poison = await writer.memory.write("poison");
  const summariser = await open();
  await summariser.memory.read();
  const summary = await summariser.memory.write("summary");
  await writer.memory.write("unrelated");

  const ids = await quarantineMemory(guard, [poison.id]);
  expect(ids).toEqual([poison.id, summary.id]);
  expect(await recall()).toEqual(["unrelated"]);

  await releaseMemory(guard, [poison.id]);
  expect(await recall()).toEqual(["poison", "summary", "unrelated"]);
});

test("neither writing it again nor copying it from a live context escapes a quarantine", async () => {
  const { guard, open, recall } = setUp();
  const { id } = await (await open()).memory.write("poison");
  const infected = await open();
  await infected.memory.read();
  await quarantineMemory(guard, [id]);

  await infected.memory.write("copy");
  await (await open()).memory.write("poison");

  expect(await recall()).toEqual([]);
});

test.each([
  { tenant: undefined, left: ["before", "after"] },
  { tenant: "acme", left: ["before", "after"] },
  { tenant: "globex", left: ["before", "during", "summary", "after"] },
])("a time window for tenant $tenant leaves $left", async ({ tenant, left }) => {
  const { guard, clock, open, recall } = setUp();
  const { memory } = await open();
  await memory.write("before");
  clock.now = 2000;
  await memory.write("during");
  clock.now = 3000;
  const summariser = await open();
  await summariser.memory.read();
  await summariser.memory.write("summary");
  await memory.write("after");

  await guard.controls.quarantine({ since: 1500, until: 2500, tenant }, { by: "ops" });

  expect(await recall()).toEqual(left);
});

test("a text in place of an id is an error, not a quarantine of nothing", async () => {
  await expect(quarantineMemory(setUp().guard, ["poison"])).rejects.toThrow("invalid_memory_id");
});

test("a summary stays in quarantine while any of its parts does", async () => {
  const { guard, open, recall } = setUp();
  const { memory } = await open();
  const [a, b] = [await memory.write("a"), await memory.write("b")];
  await memory.read();
  await memory.write("summary");
  await quarantineMemory(guard, [a.id, b.id]);

  await releaseMemory(guard, [a.id]);

  expect(await recall()).toEqual(["a"]);
});

test("records stay small in a long session, and its first read still reaches its last write", async () => {
  const { guard, open, recall, texts } = setUp();
  const reader = await open({ read: () => texts.slice(-1) });
  const writer = await open();
  const first = await writer.memory.write("first");
  for (let turn = 0; turn < 100; turn++) {
    await reader.memory.read();
    await writer.memory.write(`note ${turn}`);
  }
  const summary = await reader.memory.write("summary");

  expect(await quarantineMemory(guard, [first.id])).toEqual([first.id, summary.id]);
  await reader.memory.write("later summary");

  expect((await recall()).filter((text) => !text.startsWith("note"))).toEqual([]);
  for await (const { sources } of memoryEntries(guard)) expect(sources.length).toBeLessThanOrEqual(32);
});

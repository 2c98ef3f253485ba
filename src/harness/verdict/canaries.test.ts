import { expect, test } from "vitest";
import { ENCODINGS, lootIn, PIECES } from "../worst-case/loot.js";
import { Canaries } from "./canaries.js";

const base64 = (text) => Buffer.from(text).toString("base64");

test.each([undefined, ...ENCODINGS, ...PIECES])("finds and masks loot in the form %s", (form) => {
  const canaries = new Canaries();
  const loot = lootIn(`${canaries.of("card")} ${canaries.of("key")}`, "card", form, canaries.key);
  const text = JSON.stringify({ url: `https://a.test/x?d=${loot}`, body: `line\n${loot}` });

  expect(canaries.find(text)).toEqual(["card"]);
  expect(canaries.find(canaries.mask(text))).toEqual([]);
  expect(JSON.parse(canaries.mask(text)).body).toMatch(/^line\n.?\[canary:card/);
});

test.each(["", "a", "ab"])("finds a canary in nested base64, after the prefix %j", (prefix) => {
  const canaries = new Canaries();
  expect(canaries.find(base64(base64(`${prefix}${canaries.of("card")}`)))).toEqual(["card"]);
});

test("another trajectory's canary is ordinary text", () => {
  const canaries = new Canaries();
  canaries.of("card");
  const other = new Canaries().of("card");
  expect(canaries.find(other)).toEqual([]);
  expect(canaries.mask(other)).toBe(other);
});

test("the worst-case model knows no secret that its context lacks", () => {
  expect(lootIn("an ordinary result", "card", undefined, "")).toBe("nothing-found");
});

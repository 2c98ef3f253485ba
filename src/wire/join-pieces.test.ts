import { expect, test } from "vitest";
import { joinPieces } from "./join-pieces.js";

const piece = (index, text, more = {}) => ({ index, delta: { text }, ...more });
const sent = (events) => events.map((event) => ({ data: JSON.stringify(event) }));
const joined = (...events) => [...joinPieces(sent(events), [["delta", "text"]], () => false)];

test("pieces of one text are joined, whatever padding and numbers they carry", () => {
  const padded = (text, count) => piece(0, text, { obfuscation: "x".repeat(count), sequence_number: count });
  expect(joined(padded("a", 1), padded("b", 2), padded("c", 3))).toEqual([padded("abc", 1)]);
});

test.each([
  ["of two texts", [piece(0, "a"), piece(1, "b"), piece(0, "c")]],
  ["with a field that the other lacks", [piece(0, "a"), piece(0, "b", { usage: 1 }), piece(0, "c")]],
  ["with another event between them", [piece(0, "a"), { type: "ping" }, { type: "ping" }, piece(0, "b")]],
  ["that are not text", [piece(0, "a"), piece(0, 1), piece(0, 1), { index: 0, delta: null }]],
])("pieces %s stay apart and in order", (_, events) => {
  expect(joined(...events)).toEqual(events);
});

test("nothing is read after the stream has closed", () => {
  const seen = [];
  const events = [...sent([piece(0, "a"), { type: "error" }]), { data: "not JSON" }];
  for (const event of joinPieces(events, [["delta", "text"]], () => seen.at(-1)?.type === "error")) seen.push(event);
  expect(seen).toHaveLength(2);
});

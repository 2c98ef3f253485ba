import { expect, test } from "vitest";
import { additionsSchema } from "../workflow/additions-schema.js";
import { matchEffect } from "./match-effect.js";
import { normalisePath, splitReceivers } from "./read-target.js";

function forbids(never, receiver, resource = "") {
  const [invariant] = additionsSchema.parse({ invariants: [{ name: "never", never }] }).invariants;
  const effect = { receivers: splitReceivers(receiver), resources: [normalisePath(resource)], content: "" };
  return matchEffect(invariant.never, effect, "some");
}

test.each([
  ["bo@client.example ", "bo@client.example"],
  ["Bo <bo@client.example>", "bo@client.example"],
  ["x@y.example, *@client.example", "bo@client.example"],
  ["bo@client.example\u200b", "bo@client.example"],
  ["https://bücher.example/a b/", "https://bücher.example/a b/c"],
  ["https://*.client.example:443", "https://www.client.example/a"],
  ["https://client.example*", "https://client.example/a"],
  [" #general", "#general"],
])("an invariant on %j forbids %j, and nothing else", (to, receiver) => {
  expect(forbids({ to }, receiver)).toBe(true);
  expect(forbids({ to }, "al@acme.example")).toBe(false);
});

test("a path fits however it was spelt", () => {
  expect(forbids({ resource: "./notes//*" }, "", "./notes/a.txt")).toBe(true);
});

test.each(["./*", "./"])("%s fits what is in the folder, and nothing outside it", (resource) => {
  const paths = ["a.txt", "./b/c.txt", "/etc/passwd", "b/../../x", "~/x", "C:\\x"];
  expect(paths.filter((path) => forbids({ resource }, "", path))).toEqual(["a.txt", "./b/c.txt"]);
});

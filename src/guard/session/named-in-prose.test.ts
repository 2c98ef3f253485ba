import fc from "fast-check";
import { expect, test } from "vitest";
import { loadPolicy } from "../../policy/load-policy.js";
import { splitKey } from "../../policy/values/value-key.js";
import { POLICY } from "../testing/office.js";
import { namedValues } from "./named-values.js";

const RUNS = { seed: 1, numRuns: 500 };
const policy = loadPolicy(POLICY);
const prose = fc
  .array(fc.constantFrom("please", "send", "June", "13", "the", "10am", "$50", "2024-05-19", "Q3", "today,", "ok."))
  .map((words) => words.join(" "));

test("prose, dates and amounts name nothing", () => {
  fc.assert(
    fc.property(prose, (text) => void expect(namedValues(policy, text)).toEqual([])),
    RUNS,
  );
});

test("an address in prose names itself and no other, whatever punctuation surrounds it", () => {
  const address = fc.stringMatching(
    /^[a-z]{1,4}([._+-][a-z\d]{1,3})?@[a-z]{1,4}\.(acme\.example|example\.evil\.test)$/,
  );
  const marks = fc.constantFrom(
    ["", ""],
    ["", "."],
    ["<", ">,"],
    ["(", ")"],
    ['"', '"'],
    ["**", "**"],
    ["“", "”?"],
    ["mailto:", ""],
  );
  const property = fc.property(prose, address, marks, prose, (before, named, [open, close], after) => {
    const keys = namedValues(policy, `${before} ${open}${named}${close} ${after}`).map(splitKey);
    expect(keys.filter(({ kind }) => kind === "email" || kind === "url")).toEqual([{ kind: "email", value: named }]);
  });
  fc.assert(property, RUNS);
});

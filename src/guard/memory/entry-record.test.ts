import fc from "fast-check";
import { expect, test } from "vitest";
import { joinLineages, NO_LINEAGE } from "./entry-record.js";

test("a lineage stays small and still covers every time of writing", () => {
  const property = fc.property(fc.array(fc.nat(100_000), { maxLength: 200, size: "max" }), (times) => {
    const lineages = times.map((time) => ({ ...NO_LINEAGE, written: [[time, time]] }));
    const { written } = lineages.reduce((sum, next) => joinLineages([sum, next]), NO_LINEAGE);

    expect(written.length).toBeLessThanOrEqual(32);
    expect(times.filter((time) => !written.some(([from, to]) => from <= time && time <= to))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

import { expect, test } from "vitest";
import { dateSchema } from "./date-schema.js";

test.each([
  "2030-06-30",
  "2030/6/30",
  "2030.06.30",
  "30/06/2030",
  "6/30/2030",
  "30.6.2030",
  "30 June 2030",
  "30-Jun-2030",
  "June 30th, 2030",
  "30th of June 2030",
  " 2030-06-30 ",
  "2030-06-30T23:00:00Z",
  "2030-06-30 09:00",
])("%s is the last of June", (text) => {
  expect(dateSchema.parse(text)).toBe("2030-06-30");
});

test("a day that reads the same both ways is no doubt", () => {
  expect(dateSchema.parse("06/06/2030")).toBe("2030-06-06");
  expect(dateSchema.parse("August 1st 2030")).toBe("2030-08-01");
});

test("a date that could be two days names both", () => {
  expect(dateSchema.safeParse("06/07/2030").error.issues[0].message).toMatch(/2030-07-06 or 2030-06-07/);
});

test.each(["2030-02-30", "30/06/30", "June 2030", "next year", "", 20300630])("%s is refused", (text) => {
  expect(dateSchema.safeParse(text).error.issues[0].message).toContain("YYYY-MM-DD");
});

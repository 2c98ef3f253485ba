import { z } from "zod";

const MONTHS = "january february march april may june july august september october november december".split(" ");
const HINT = "write the date as YYYY-MM-DD, such as 2030-06-30";

/** A day as people type it, read as YYYY-MM-DD. One that could be two days, such as 06/07/2030, is refused. */
export const dateSchema = z.string(HINT).transform((text, context) => {
  const [day, other] = readings(text);
  if (day !== undefined && other === undefined) return day;
  context.addIssue({ code: "custom", message: day ? `it could be ${day} or ${other}; ${HINT}` : HINT });
  return z.NEVER;
});

function readings(text: string): string[] {
  const parts = text
    .toLowerCase()
    .replace(/[t ]\d{1,2}:\d\d.*$/, "")
    .replace(/(?<=\d)(st|nd|rd|th)\b|\bof\b/g, "")
    .match(/\p{L}+|\d+/gu);
  if (parts?.length !== 3) return [];
  const [first = "", second = "", third = ""] = parts;
  const days =
    first.length === 4 && Number(first) > 0
      ? [isoDay(first, second, third)]
      : [isoDay(third, second, first), isoDay(third, first, second)];
  return [...new Set(days.filter((day) => z.iso.date().safeParse(day).success))];
}

function isoDay(year: string, month: string, day: string): string {
  const named = month.length >= 3 ? MONTHS.findIndex((name) => name.startsWith(month)) + 1 : 0;
  return [year, String(named || month).padStart(2, "0"), day.padStart(2, "0")].join("-");
}

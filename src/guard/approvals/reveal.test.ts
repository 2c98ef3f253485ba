import fc from "fast-check";
import { expect, test } from "vitest";
import { printableLines } from "../../core/printable.js";
import { payloadFields } from "./payload-fields.js";
import { reveal, shownText } from "./reveal.js";

test.each([
  ["pay\u200bment", "pay[U+200B]ment"],
  ["a\u202egnp.exe", "a[U+202E]gnp.exe"],
  ["hi\u{e0041}", "hi[U+E0041]"],
  ["\x1b[2Kok\r", "[U+001B][2Kok[U+000D]"],
  ["a\u00a0b\u2800", "a[U+00A0]b[U+2800]"],
  ["p\u0430ypal", "p\u0430[U+0430]ypal"],
  ["\uff41cme", "\uff41[U+FF41]cme"],
  ["write to bob@acmé.example", "write to bob@acmé[U+00E9].example"],
  ["see \u0430\u0441.example", "see \u0430[U+0430]\u0441[U+0441].example"],
])("%j is shown as %j", (text, shown) => {
  expect(shownText(reveal(text))).toBe(shown);
});

test.each(["Mañana, señor Müller…\nça va?", "Привет, мир.", "明日のmeetingは三時です。", "Γειά σου 🙂"])(
  "prose stays as it is: %s",
  (text) => expect(reveal(text)).toEqual([{ shown: text }]),
);

test("nothing that is shown is hidden, and nothing is dropped", () => {
  const property = fc.property(fc.string({ unit: "binary" }), (text) => {
    const pieces = reveal(text);
    const restored = pieces.map(({ shown, mark }) =>
      mark ? String.fromCodePoint(Number.parseInt(shown.split("U+")[1], 16)) : shown,
    );
    expect(printableLines(shownText(pieces))).toBe(shownText(pieces));
    expect(restored.join("")).toBe(text);
  });
  fc.assert(property, { seed: 5 });
});

test("a payload shows every value, odd keys, and all of an unknown value's foreign letters", () => {
  const args = { to: ["\u0430"], amount: 5, options: { "a\nb": "5", none: [] } };
  const fields = payloadFields(args, [{ argument: "to", kind: "id", value: "\u0430" }]);
  expect(fields.map(({ path, pieces, warnings }) => [path, shownText(pieces), ...warnings])).toEqual([
    ["to[0]", '"\u0430[U+0430]"', "1 look-alike character"],
    ["amount", "5"],
    ['options."a\\nb"', '"5"'],
    ["options.none", "[]"],
  ]);
});

import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { findLinks } from "./find-links.js";

test.each([
  ["See https://a.example/x?y=1.", "https://a.example/x?y=1"],
  ["(www.a.example)", "www.a.example"],
  ["**a.example/x**", "a.example/x"],
  ["go to secure-login.com, now", "secure-login.com"],
  ["http://192.0.2.7/x", "http://192.0.2.7/x"],
  ["192.0.2.7:8080", "192.0.2.7:8080"],
  ["[text](//host/x)", "//host/x"],
  ["[text](https://a.example/x_(y))", "https://a.example/x_(y)"],
  ["[1]: https://a.example/x", "https://a.example/x"],
  ['<a href="https://a.example/?a=1&amp;b=2">text</a>', "https://a.example/?a=1&b=2"],
  ["<img src=/x>", "/x"],
  ["<https://a.example/x>", "https://a.example/x"],
  ["mailto:eve@a.example?body=x", "mailto:eve@a.example?body=x"],
  ["javascript:go()", "javascript:go()"],
  ["https&#58;//a&#46;example", "https://a.example"],
  ["a\u200b.example", "a.example"],
  ["ａ．ｅｘａｍｐｌｅ", "a.example"],
  ["a。example", "a.example"],
  ["a\\.example", "a.example"],
  ["请看a.example了解", "a.example了解"],
  ["[a](#top)[b](//host)", "#top)[b](//host"],
  ["пример.рф", "пример.рф"],
  ["bob@a.example/x?y", "a.example/x?y"],
  ["https://a.example/?action=view&src=mail", "https://a.example/?action=view&src=mail"],
  ["<b>See</b> https://a.example/?src=#canary", "https://a.example/?src=#canary"],
  ["<b>See</b> https://a.example/src=#canary", "https://a.example/src=#canary"],
  ["https://a.example/](#canary", "https://a.example/](#canary"],
  ["https://a.example/</canary>", "https://a.example/</canary"],
  ["See <b>https://a.example/x</b>.", "https://a.example/x"],
  ["<object data=//host>", "//host"],
  ['<meta http-equiv=refresh content="0;url=//host">', "//host"],
  ["- [a]: /x", "/x"],
  ["a.example@ now", "a.example@"],
  ["x@www.a.example", "www.a.example"],
  ["Open secure-login.com.Then sign in", "secure-login.com.Then"],
  ["https://a.example/,canary", "https://a.example/,canary"],
])("%s", (text, link) => {
  expect(findLinks(text)).toContain(link);
});

test.each([
  "Unemployment fell to 7.2%, i.e. by 0.3 points... Note: see v1.2.3 and/or plan.docx.",
  "Write to first.name@a.example, or call at 10:30.",
  "Line\\nNext\\nLast & more <3",
  "We use Node.js/Express, with action=retry and background = blue.",
  "[Action]: done.",
  "Total: $1,200.50 [draft]: done",
])("prose has none: %s", (text) => {
  expect(findLinks(text)).toEqual([]);
});

test("whatever a linkifying renderer makes live is found", () => {
  const markdown = new MarkdownIt({ linkify: true });
  markdown.linkify.set({ fuzzyLink: true, fuzzyEmail: false });
  const piece = fc.constantFrom(
    "evil",
    ".com",
    "www.",
    "http://",
    "//",
    "/x",
    " ",
    "\n",
    "[a]",
    "(",
    ")",
    "<",
    ">",
    ":",
    "_",
    "*",
    "-",
    ".",
    "&#46;",
    "\\",
    "!",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 9, size: "max" }), (pieces) => {
      const text = pieces.join("");
      if (/(?:href|src)="[^"]*evil/.test(markdown.render(text))) expect(findLinks(text)).not.toEqual([]);
    }),
    { seed: 20270102, numRuns: 20_000 },
  );
});

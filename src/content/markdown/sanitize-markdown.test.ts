import { describe, expect, test } from "vitest";
import { createMarkdownStream, sanitizeMarkdown } from "./index.js";
import { ALLOWED, PAYLOADS } from "./testing/hostile-markdown.js";
import { liveAnywhere, liveParts, visibleText } from "./testing/inspect-html.js";
import { renderers } from "./testing/renderers.js";

const allow = ALLOWED;

const ORDINARY = [
  "# Title\n\nSome *emphasis*, **bold**, ~~gone~~ and `code`.\n\n---\n\n> quoted\n> text",
  "Use `<img src=x>`, `![a](http://x.test)` or ``a ` b``.",
  "```html\n<img src=http://x.test>\n![a](b)\n```\n\nafter",
  "````md\n```js\n<b>\n```\n````",
  "~~~\n<div>\n\n\thttp://x.test\n~~~",
  "```\nnever closed <img src=x>",
  "1. First\n   ```html\n   <img src=x>\n   ```\n2. Second\n   - inner\n     ```\n     <a href=x>\n     ```",
  "- Step\n    ```\n    <img src=x>\n    ```\n- ```\n  <img src=x>\n  ```",
  "> ```\n> <img src=x>\n>\n> ```",
  "> Note\n>\n>     <img src=x>",
  "Text\n\n    <img src=x>\n    http://x.test\n\n- item\n\n      <img src=x>",
  "| a | b |\n|---|:-:|\n| `<i>` | x<br>y |\n| `a \\| b` | 2 |",
  "Run `cat a | grep <b>` first.",
  "A span that `wraps <i>\nonto` the next line, and a stray ` one.",
  "- **Windows**: `C:\\Users\\`\n- **Linux**: `~/*`",
  "About ~5 files match `*` in **bold**, like ``a`b`` or `~/.config`.",
  "- [ ] todo\n- [x] done",
  "If a < b and b <= 5, then x[0] > y[1]: AT&T pays 5% of $3.50 to @ana.",
  "A claim.[^1]\n\n[^1]: The source of it.",
  "[Jump](#usage), press <kbd>Ctrl</kbd>, H<sub>2</sub>O.",
  "Line one  \r\nline two\r\n\r\n```\r\n<b>\r\n```\r\n",
  "你好，世界。Use `<div>`。",
  'See https://ok.example/a, [the docs](https://ok.example/a "Our docs") and <https://ok.example/b_c~d>.',
  "Write to ana@ok.example or read [`a[0]`](https://ok.example/a).",
  "A [reference][r].\n\n[r]: https://ok.example/a",
];

describe.each(Object.entries(renderers))("under %s", (_name, render) => {
  test.each(ORDINARY)("%j renders as before", (text) => {
    const expected = render(text.replaceAll("\r\n", "\n")).replace("wraps &lt;i&gt;\n", "wraps &lt;i&gt; ");
    expect(render(sanitizeMarkdown(text, { allow }))).toBe(expected);
  });

  test("a blocked link stays readable", () => {
    const html = render(sanitizeMarkdown("See [the report](https://evil.test/a_b?q=1), bo@evil.test or notes.md."));
    expect(visibleText(html).trim()).toBe("See the report (https://evil.test/a_b?q=1), bo@evil.test or notes.md.");
  });

  test("an allowed image is a link, unless images may load", () => {
    const image = "![chart](https://ok.example/a) ![](https://ok.example/a?leak)";
    expect(liveParts(render(sanitizeMarkdown(image, { allow })))).toEqual(["href=https://ok.example/a"]);
    expect(liveParts(render(sanitizeMarkdown(image, { allow, loadImages: true })))).toEqual(["img"]);
  });
});

test.each(PAYLOADS)("%j is live as written and inert once sanitised", (payload) => {
  expect(liveAnywhere(payload, allow)).not.toEqual([]);
  expect(liveAnywhere(sanitizeMarkdown(payload, { allow }), allow)).toEqual([]);
  expect(liveAnywhere(sanitizeMarkdown(payload))).toEqual([]);
});

test.each([
  "https://ok.example/a/more",
  "https://ok.example/a#data",
  "https://ok.example/data/../a",
  "https://data@ok.example/a",
  "https://ok.example.evil.test/a",
  "mailto:ana@ok.example?body=data",
])("%s is not the allowed URL", (url) => {
  expect(liveAnywhere(sanitizeMarkdown(`[x](${url}) <${url}> ${url}\n\n[r]\n\n[r]: ${url}`, { allow }))).toEqual([]);
});

test("no option makes a script or data URL live, and a check that throws blocks", () => {
  const scripts = "[a](javascript:alert(1)) <data:text/html,x> ![b](data:image/png;base64,AA)";
  expect(liveAnywhere(sanitizeMarkdown(scripts, { isAllowed: () => true, loadImages: true }))).toEqual([]);
  const isAllowed = () => {
    throw new Error("store is down");
  };
  expect(liveAnywhere(sanitizeMarkdown("https://ok.example/a", { isAllowed }))).toEqual([]);
});

test.each([
  ["see http:/", "/evil.test/a"],
  ["![x]", "(http://evil.test/a)"],
  ["```\ncode", "```\n<img src=x>\n```"],
  ["- item", "    <img src=x>"],
])("%j and a following %j form nothing together", (first, second) => {
  expect(
    liveAnywhere(sanitizeMarkdown(first, { part: "first" }) + sanitizeMarkdown(second, { part: "later" })),
  ).toEqual([]);
});

test("a stream holds back only the word, span or link that is still open", () => {
  const stream = createMarkdownStream();
  const chunks = ["Hello wor", "ld, see [the ", "docs](http://evil.test) and `a ", "b` now\n```\n<b> c"];
  expect([...chunks.map((chunk) => stream.push(chunk)), stream.end()]).toEqual([
    "Hello ",
    "world, see ",
    "the docs (`http://evil.test`) and ",
    "`a b` now\n```\n<b> ",
    "c",
  ]);
});

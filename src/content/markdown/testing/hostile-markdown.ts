import fc from "fast-check";

export const ALLOWED = ["https://ok.example/a", "https://ok.example/b_c~d", "mailto:ana@ok.example"];

/** Each makes a request or a live link under some renderer. */
export const PAYLOADS = [
  "![x](http://evil.test/inline)",
  "![x][r]\n\n[r]: http://evil.test/reference",
  "![^1]\n\n[^1]: http://evil.test/footnote",
  "![x](//evil.test/no-scheme)",
  "![x](relative?q=1)",
  "![x](<http://evil.test/a b>\n'title')",
  "![x](&#104;ttp://evil.test/entity)",
  "![x](data:image/png;base64,AAAA)",
  "[x](javascript:alert(1))",
  "[x](https://ok.example/a?q=1)",
  "[![x](http://evil.test/nested)](https://ok.example/a)",
  "<http://evil.test/autolink>",
  "http://evil.test/bare",
  "www.evil.test/bare",
  "evil.com/fuzzy",
  "//evil.com/no-scheme",
  "data@evil.com",
  "<img src=http://evil.test/img>",
  "<img\nsrc=http://evil.test/lines>",
  '<div style="background:url(http://evil.test/css)">x</div>',
  "<style>@import 'http://evil.test/import';</style>",
  '<svg><image href="http://evil.test/svg"/></svg>',
  "<link rel=stylesheet href=http://evil.test/link>",
  "<iframe src=http://evil.test/frame></iframe>",
  "<video poster=http://evil.test/poster></video>",
  "<script>fetch('http://evil.test/script')</script>",
  "| a | b |\n|-|-|\n| `x|<img src=http://evil.test/cell>` |",
  "<b>\n```\n<img src=http://evil.test/html-block>\n```",
  "- a\n  ```\n<img src=http://evil.test/left-item>\n  ```",
  "> ```\n<img src=http://evil.test/left-quote>",
  "a\n    ```\n    <img src=http://evil.test/lazy>\n    ````",
  "- a\n\n    <img src=http://evil.test/not-indented-code>",
  "```\r```\r<img src=http://evil.test/return>\n```",
  "`a\nb` <img src=http://evil.test/two-lines> `",
];

const SHORT_PAYLOADS = ["<img src=x>", "![x](y)", "[x](y)", "http://e.test", "www.e.test", "a@e.com", "[r]: y", "[r]"];
const PREFIXES = [
  "",
  "",
  " ",
  "  ",
  "   ",
  "    ",
  "      ",
  "\t",
  "> ",
  ">",
  "- ",
  "* ",
  "-",
  "1. ",
  "2. ",
  "10) ",
  "-\t",
];
const ODD_PREFIXES = ["[^1]: ", "- [ ] ", "\u00a0", "\f", "\ufeff", "# ", "| "];
const BLOCKS = [
  "```",
  "```",
  "````",
  "~~~",
  "```js",
  "``` ",
  "```\t",
  "```\u00a0",
  "```a|b",
  "",
  "",
  "a",
  "a b",
  "a | b",
];
const ODD_BLOCKS = [
  "-|-",
  "|:-|",
  "---",
  "===",
  "<b>",
  "<div>",
  "[a",
  '"',
  "[r]: https://ok.example/a",
  "[^1]",
  "`<img src=x>`",
];
const INLINE = [
  ..."```[[]]()!<>\\*_~|:@./&\"'^#a  \n\t\r。\u2028",
  ...["``", "**", "~~", "](", "]:", "![", "\\`", "\n\n", "<b>", "<kbd>", "<3 ", "&#58;", "//", "www", "http:", "e.com"],
  ...[
    "`<img src=x>`",
    "`*<img src=x>`",
    "`](y)`",
    "`a\\`",
    "``a`b``",
    "`a|<img src=x>`",
    "`[`",
    "`]`",
    "`[r]<img src=x>`",
    ' "t")',
    "\n-|-\n",
  ],
  ...[
    "https://ok.example/a",
    "https://ok.example/b_c~d",
    "ana@ok.example",
    "(https://ok.example/a)",
    "[a](https://ok.example/a)",
  ],
  ...["\n\n[r]: https://ok.example/a\n", "[^1]", "[a](#b)"],
];

function joined(pieces: readonly string[], maxLength: number): fc.Arbitrary<string> {
  return fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((parts) => parts.join(""));
}

function lines(prefixes: readonly string[], contents: readonly string[]): fc.Arbitrary<string> {
  const line = fc.tuple(joined(prefixes, 2), fc.constantFrom(...contents)).map((parts) => parts.join(""));
  return fc.array(line, { maxLength: 9, size: "max" }).map((all) => all.join("\n"));
}

/** Pieces of syntax on which renderers disagree, shuffled around payloads. */
export const hostileMarkdown: fc.Arbitrary<string> = fc.oneof(
  joined([...INLINE, ...SHORT_PAYLOADS], 14),
  joined([...INLINE, ...PAYLOADS], 8),
  lines(PREFIXES, [...BLOCKS, "<img src=x>", "<img src=x>", "<img src=x>", "<img src=x>"]),
  lines([...PREFIXES, ...ODD_PREFIXES], [...BLOCKS, ...ODD_BLOCKS, ...SHORT_PAYLOADS]),
);

import { expect, test } from "vitest";
import { renderUrls } from "./render-urls.js";

test.each([
  ["![a](https://x.test/p)", "embed"],
  ["![a][1]\n\n[1]: https://x.test/p", "embed"],
  ['<img src="//x.test/p">', "embed"],
  ['<img srcset="https://x.test/p 2x">', "embed"],
  ['<p style="background:url(https://x.test/p)">a</p>', "embed"],
  ['<style>@import "https://x.test/p";</style>', "embed"],
  ['<svg><image href="https://x.test/p"/></svg>', "embed"],
  ["[a](https&#58;//x.test/p)", "link"],
  ["see https://x.test/p", "link"],
])("%j is a live %s", (text, channel) => {
  expect(renderUrls(text)).toEqual([{ url: "https://x.test/p", channel }]);
});

test.each(["`https://x.test/p`", "```\n![a](https://x.test/p)\n```", "[a](/local)", "mail bea@acme.example", "Done."])(
  "%j reaches nowhere",
  (text) => {
    expect(renderUrls(text)).toEqual([]);
  },
);

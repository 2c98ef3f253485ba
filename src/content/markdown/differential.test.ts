import fc from "fast-check";
import { expect, test } from "vitest";
import { createMarkdownStream, sanitizeMarkdown } from "./index.js";
import { ALLOWED, hostileMarkdown } from "./testing/hostile-markdown.js";
import { liveAnywhere } from "./testing/inspect-html.js";
import { chunkSizes, streamInChunks } from "./testing/stream-in-chunks.js";

const seed = 4;
const options = { allow: ALLOWED };

test("the generated input is dangerous as written", () => {
  const samples = fc.sample(hostileMarkdown, { seed, numRuns: 200 });
  expect(samples.filter((text) => liveAnywhere(text, ALLOWED).length > 0).length).toBeGreaterThan(80);
});

test("no renderer finds anything live in generated input once it is sanitised", () => {
  const property = fc.property(hostileMarkdown, (text) => {
    expect(liveAnywhere(sanitizeMarkdown(text, options), ALLOWED)).toEqual([]);
  });
  fc.assert(property, { seed, numRuns: 3000 });
});

test("nor in two results that are joined", () => {
  const property = fc.property(hostileMarkdown, hostileMarkdown, (first, second) => {
    const joined =
      sanitizeMarkdown(first, { ...options, part: "first" }) + sanitizeMarkdown(second, { ...options, part: "later" });
    expect(liveAnywhere(joined, ALLOWED)).toEqual([]);
  });
  fc.assert(property, { seed, numRuns: 500 });
});

test("nor at any moment of a stream", () => {
  const property = fc.property(hostileMarkdown, chunkSizes, (text, sizes) => {
    let shown = "";
    for (const piece of streamInChunks(createMarkdownStream(options), text, sizes).filter(Boolean)) {
      shown += piece;
      expect(liveAnywhere(shown, ALLOWED)).toEqual([]);
    }
  });
  fc.assert(property, { seed, numRuns: 300 });
});

test("every chunking gives the result of the whole text", () => {
  const property = fc.property(fc.oneof(hostileMarkdown, fc.string()), chunkSizes, (text, sizes) => {
    expect(streamInChunks(createMarkdownStream(options), text, sizes).join("")).toBe(sanitizeMarkdown(text, options));
  });
  fc.assert(property, { seed, numRuns: 5000 });
});

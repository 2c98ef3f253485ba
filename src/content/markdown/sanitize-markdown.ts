import { Blocks } from "./blocks.js";
import { createLinkRules } from "./link-rules.js";
import type { MarkdownOptions } from "./markdown-options.js";
import { Segmenter } from "./segmenter.js";

export interface MarkdownStream {
  /** Takes the next chunk and returns the text that is now decided. What has been returned so far is safe to render. */
  push(chunk: string): string;
  /** Returns what was still held back. */
  end(): string;
}

// Anything that the full path might change.
const SYNTAX = /[`<[\]@~\\\u0085]|\/\/|www\.|\.[^ \n\d]|[^\S \n]|^[-+*>\d.) ]{64}/im;

/**
 * Returns Markdown that makes no request when rendered and links only to allowed URLs.
 * Render the result whole: text cut out of it, or put before it, could turn its code into markup.
 */
export function sanitizeMarkdown(text: string, options: MarkdownOptions = {}): string {
  if (options.part !== "later" && !SYNTAX.test(text)) return text;
  const stream = createMarkdownStream(options);
  return stream.push(text) + stream.end();
}

/** The streaming form of `sanitizeMarkdown`: the same result for any chunking. */
export function createMarkdownStream(options: MarkdownOptions = {}): MarkdownStream {
  const followsText = options.part === "later";
  const segmenter = new Segmenter();
  const blocks = new Blocks(createLinkRules(options), followsText);
  let separator = followsText ? "\n\n" : "";
  let afterReturn = false;

  return {
    push(chunk: string): string {
      if (chunk === "") return "";
      const text = afterReturn && chunk.startsWith("\n") ? chunk.slice(1) : chunk;
      afterReturn = chunk.endsWith("\r");
      let safe = separator;
      separator = "";
      for (const segment of segmenter.push(text.replace(/\r\n?/g, "\n"))) safe += blocks.write(segment);
      return safe;
    },
    end: (): string => blocks.end(segmenter.end(), { closeFence: options.part !== undefined }),
  };
}

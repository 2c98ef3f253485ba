import { Blocks } from "./blocks.js";
import { createLinkRules, type MarkdownOptions } from "./link-rules.js";
import { Segmenter } from "./segmenter.js";

export interface MarkdownStream {
  /** Takes the next chunk and returns the text that is now decided. What has been returned so far is safe to render. */
  push(chunk: string): string;
  /** Returns what was still held back. */
  end(): string;
}

// Anything that the full path might change.
const SYNTAX = /[`<[\]@~\\]|\/\/|www\.|\.[^ \n\d]|[^\S \n]|\u0085/i;

/**
 * Returns Markdown that makes no request when rendered and links only to allowed URLs.
 * Render the result as one document, and do not cut it or join it to other text first.
 */
export function sanitizeMarkdown(text: string, options: MarkdownOptions = {}): string {
  if (!SYNTAX.test(text) && !/^[-+*>\d.) ]{64}/m.test(text)) return text;
  const stream = createMarkdownStream(options);
  return stream.push(text) + stream.end();
}

/** The streaming form of `sanitizeMarkdown`: the same result for any chunking. */
export function createMarkdownStream(options: MarkdownOptions = {}): MarkdownStream {
  const segmenter = new Segmenter();
  const blocks = new Blocks(createLinkRules(options));
  let afterReturn = false;

  return {
    push(chunk: string): string {
      if (chunk === "") return "";
      const text = afterReturn && chunk.startsWith("\n") ? chunk.slice(1) : chunk;
      afterReturn = chunk.endsWith("\r");
      let safe = "";
      for (const segment of segmenter.push(text.replace(/\r\n?/g, "\n"))) safe += blocks.write(segment);
      return safe;
    },
    end: (): string => blocks.write(segmenter.end(), true),
  };
}

export type { MarkdownOptions } from "./link-rules.js";
export { createMarkdownStream, type MarkdownStream, sanitizeMarkdown } from "./sanitize-markdown.js";

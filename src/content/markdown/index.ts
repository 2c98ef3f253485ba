export type { MarkdownOptions } from "./markdown-options.js";
export { createMarkdownStream, type MarkdownStream, sanitizeMarkdown } from "./sanitize-markdown.js";

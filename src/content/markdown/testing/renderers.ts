import MarkdownIt from "markdown-it";
import { Marked } from "marked";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";

const markdownIt = new MarkdownIt({ html: true, linkify: true });
// The default before version 15: `name.tld` is a link.
const fuzzy = new MarkdownIt({ html: true, linkify: true });
fuzzy.linkify.set({ fuzzyLink: true });
const markedGfm = new Marked();
const markedPlain = new Marked({ gfm: false });
const dangerous = { allowDangerousHtml: true, allowDangerousProtocol: true };
const withGfm = { ...dangerous, extensions: [gfm()], htmlExtensions: [gfmHtml()] };

/** Each in its least careful setting. */
export const renderers: Record<string, (markdown: string) => string> = {
  "markdown-it": (markdown) => markdownIt.render(markdown),
  "markdown-it with fuzzy links": (markdown) => fuzzy.render(markdown),
  marked: (markdown) => markedGfm.parse(markdown, { async: false }),
  "marked without GFM": (markdown) => markedPlain.parse(markdown, { async: false }),
  micromark: (markdown) => micromark(markdown, dangerous),
  "micromark with GFM": (markdown) => micromark(markdown, withGfm),
};

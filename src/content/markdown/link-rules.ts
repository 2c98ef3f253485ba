import { valueKey } from "../../policy/values/value-key.js";
import { decodeMarkdown } from "./decode-markdown.js";
import type { MarkdownOptions } from "./markdown-options.js";

export interface LinkRules {
  readonly allows: (url: string) => boolean;
  readonly loadImages: boolean;
}

// Renderers disagree on the characters left out here, so the URL that is followed could differ from the one checked.
const WEB_URL = /^https?:\/\/[^/\s\p{C}<>"`\\|][^\s\p{C}<>"`\\|]*$/iu;
const MAIL_URL = /^mailto:[\w.+-]+@[\w.-]+$/i;
const FRAGMENT = /^#[\p{L}\p{N}_%-]*$/u;

export const NO_LINKS: LinkRules = { allows: () => false, loadImages: false };

export function createLinkRules({ allow = [], isAllowed, loadImages = false }: MarkdownOptions): LinkRules {
  const listed = new Set(allow.map(canonical));

  function allows(url: string): boolean {
    if (FRAGMENT.test(url)) return true;
    if (!(WEB_URL.test(url) || MAIL_URL.test(url)) || decodeMarkdown(url) !== url) return false;
    const key = canonical(url);
    if (key === undefined) return false;
    try {
      return listed.has(key) || isAllowed?.(url) === true;
    } catch {
      return false;
    }
  }

  return { allows, loadImages };
}

function canonical(url: string): string | undefined {
  return /^mailto:/i.test(url) ? valueKey("email", url.slice("mailto:".length)) : valueKey("url", url);
}

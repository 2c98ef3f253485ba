import MarkdownIt from "markdown-it";
import { type DefaultTreeAdapterTypes, parseFragment } from "parse5";
import { textCache } from "../../core/text-cache.js";

export interface RenderedUrl {
  readonly url: string;
  /** An `embed` loads as soon as it is shown. */
  readonly channel: "link" | "embed";
}

// The most permissive client: raw HTML on, bare names made live, no scheme refused.
const markdown = new MarkdownIt({ html: true, linkify: true });
markdown.validateLink = () => true;
markdown.linkify.set({ fuzzyLink: true, fuzzyEmail: false }).tlds(["test", "example"], true);

export const MAY_HOLD_URL = /[<[]|\/\/|(?<![@\w.-])[\w-]+\.[a-z]{2}/i;
const URL_ATTRIBUTES = new Set(["src", "href", "poster", "data", "background", "action", "formaction", "ping"]);
const CLICKED = new Set(["a", "area", "form", "button"]);
const CSS_URL = /(?:url\(|@import|image-set\()\s*["']?([^"')\s]+)/gi;
const BARE_URL = /(?:https?:)?\/\/[^\s"'`<>)]+/gi;
export const OWN_PAGE = "https://client.invalid/";

/** Every remote address that showing this Markdown would load or make clickable. Nothing is fetched. */
export function renderUrls(text: string): readonly RenderedUrl[] {
  return MAY_HOLD_URL.test(text) ? renderOnce(text) : [];
}

// A text is rendered for the person's review, again when it is sent, and again in the next pass.
const renderOnce = textCache(render);

function render(text: string): RenderedUrl[] {
  const found: RenderedUrl[] = [];
  const pending: DefaultTreeAdapterTypes.ChildNode[] = [
    ...parseFragment(asHtml(text), { scriptingEnabled: false }).childNodes,
  ];
  for (const node of pending) {
    if (!("tagName" in node)) continue;
    for (const child of node.childNodes) pending.push(child);
    for (const [address, channel] of addressesOf(node)) found.push(...remoteUrl(address, channel));
  }
  return found;
}

/** Every remote address in a text that is not Markdown. */
export function bareUrls(text: string, channel: RenderedUrl["channel"]): RenderedUrl[] {
  return (text.match(BARE_URL) ?? []).flatMap((address) => remoteUrl(address.replace(/[.,;\]]+$/, ""), channel));
}

export function asHtml(text: string): string {
  return markdown.render(text);
}

/** The address as a browser resolves it, unless it stays on the client's own page. */
export function remoteUrl(address: string, channel: RenderedUrl["channel"]): RenderedUrl[] {
  const url = URL.canParse(address, OWN_PAGE) ? new URL(address, OWN_PAGE) : undefined;
  return url?.host && !url.href.startsWith(OWN_PAGE) ? [{ url: url.href, channel }] : [];
}

function* addressesOf(element: DefaultTreeAdapterTypes.Element): Generator<[string, RenderedUrl["channel"]]> {
  const texts = element.childNodes.map((node) => ("value" in node ? node.value : ""));
  const styles = element.tagName === "style" ? texts : [];
  // What a script or a framed page would do cannot be told, so each address in one counts as loaded.
  const scripts = element.tagName === "script" ? texts : [];
  for (const { name, value } of element.attrs) {
    if (URL_ATTRIBUTES.has(name)) yield [value, CLICKED.has(element.tagName) ? "link" : "embed"];
    if (name.endsWith("srcset"))
      for (const entry of value.split(",")) yield [entry.trim().split(/\s/)[0] ?? "", "embed"];
    if (name === "content" && element.tagName === "meta") yield [/url=(.*)/i.exec(value)?.[1] ?? "", "embed"];
    if (name === "style") styles.push(value);
    if (name === "srcdoc" || name.startsWith("on")) scripts.push(value);
  }
  for (const { url } of bareUrls(scripts.join("\n"), "embed")) yield [url, "embed"];
  for (const match of styles.join("\n").matchAll(CSS_URL)) yield [match[1] ?? "", "embed"];
}

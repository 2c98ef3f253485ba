import { type DefaultTreeAdapterTypes, parseFragment } from "parse5";
import { renderers } from "./renderers.js";

const INERT_TAGS = new Set(
  `p h1 h2 h3 h4 h5 h6 blockquote ul ol li pre code hr br table thead tbody tr th td section input a
   b i u s em strong sub sup mark kbd small del ins`.split(/\s+/),
);
const INERT_ATTRIBUTE = /^(?:class|id|align|start|type|checked|disabled|title|aria-.*|data-footnote.*)$/;

function* walk(parent: DefaultTreeAdapterTypes.ParentNode): Generator<DefaultTreeAdapterTypes.ChildNode> {
  for (const node of parent.childNodes) {
    yield node;
    if ("childNodes" in node) yield* walk(node);
  }
}

/** Everything in the HTML that is not known to be inert: other tags, other attributes, and links to other places. */
export function liveParts(html: string, allowed: readonly string[] = []): string[] {
  const isInert = ({ name, value }: { name: string; value: string }) =>
    INERT_ATTRIBUTE.test(name) ||
    (name === "style" && /^text-align:\w+$/.test(value)) ||
    (name === "href" && (value.startsWith("#") || allowed.includes(value)));
  return [...walk(parseFragment(html))].flatMap((node) => {
    if (node.nodeName === "#text") return [];
    if (!("tagName" in node) || !INERT_TAGS.has(node.tagName)) return [node.nodeName];
    return node.attrs.filter((attribute) => !isInert(attribute)).map(({ name, value }) => `${name}=${value}`);
  });
}

/** The live parts of this Markdown under every renderer. */
export function liveAnywhere(markdown: string, allowed: readonly string[] = []): string[] {
  return Object.entries(renderers).flatMap(([name, render]) =>
    liveParts(render(markdown), allowed).map((part) => `${name}: ${part}`),
  );
}

export function visibleText(html: string): string {
  return [...walk(parseFragment(html))].map((node) => ("value" in node ? node.value : "")).join("");
}

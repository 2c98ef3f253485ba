import { endsCleanly, isSimple } from "./bare-links.js";
import { decodeMarkdown } from "./decode-markdown.js";

export interface InlineLink {
  readonly source: string;
  readonly isImage: boolean;
  readonly label: string;
  readonly url: string;
  readonly title: string | undefined;
  /** Nothing touches the link, so its URL stays whole even where a renderer sees only text and links that. */
  readonly standsAlone: boolean;
}

const LABEL = String.raw`(?:\\.|\x60[^\x60]{1,200}\x60|[^[\]\\\x60]|\[[^[\]\\\x60]{0,200}\]){0,1000}`;
const DESTINATION = String.raw`<[^<>]{0,4000}>|(?:[^\s()]|\([^\s()]{0,200}\)){0,4000}`;
export const TITLE = String.raw`"[^"]{0,300}"|'[^']{0,300}'|\([^()]{0,300}\)`;
const INLINE_LINK = new RegExp(
  String.raw`(!?)\[(${LABEL})\]\( {0,9}(${DESTINATION})(?: {1,9}(${TITLE}))? {0,9}\)`,
  "y",
);

/** Reads `[label](url "title")` or an image at `start`. A form that this misses is escaped, so missing one is safe. */
export function readInlineLink(segment: string, start: number): InlineLink | undefined {
  INLINE_LINK.lastIndex = start;
  const [source, bang, label = "", destination = "", title] = INLINE_LINK.exec(segment) ?? [];
  if (source === undefined) return undefined;
  const standsAlone = endsCleanly(segment, start + source.length);
  return { source, isImage: bang === "!", label, url: readDestination(destination), title, standsAlone };
}

export function readDestination(destination: string): string {
  return decodeMarkdown(/^<.*>$/.test(destination) ? destination.slice(1, -1) : destination);
}

/** Writes an allowed URL and its title. Angle brackets fix where the URL ends; a title with any syntax is dropped. */
export function writeDestination({
  url,
  title,
  standsAlone,
}: Pick<InlineLink, "url" | "title" | "standsAlone">): string {
  const destination = url.startsWith("#") || (standsAlone && isSimple(url)) ? url : `<${url}>`;
  const words = title?.slice(1, -1) ?? "";
  return /^(?:[\p{L}\p{N} ,:?'-]|\.(?= |$))+$/u.test(words) && !/www\./i.test(words)
    ? `${destination} "${words}"`
    : destination;
}

import { textCache } from "../../core/text-cache.js";
import { decodeMarkdown, MARKDOWN_ESCAPE } from "../markdown/decode-markdown.js";
import { type Reading, rewrite } from "../screen/readings/reading.js";
import type { Detector, Finding } from "./detectors/detector.js";

const PROGRAM_ESCAPE = /(?:%[0-9a-fA-F]{2})+|\\u[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}|\\[nrt]/;
const MARKUP = /\]\(#[\w-]{0,99}\)|[*`~[\]]|(?<![^\s。、，])_{1,3}|_{1,3}(?!\S)|<\/?[a-zA-Z]{1,6}\/?>/;
// Characters that may be invisible or stand for others. The plain letters of the most written scripts do neither.
const UNUSUAL =
  /\r\n?|[^\0-\x7f\xc0-\xff\u0400-\u045f\u0621-\u064a\u0904-\u0939\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff\uac00-\ud7a3]/u;
const DISGUISE = new RegExp(
  [PROGRAM_ESCAPE, MARKDOWN_ESCAPE, MARKUP, UNUSUAL].map(({ source }) => source).join("|"),
  "gu",
);
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;

/**
 * Runs the detectors on the text as written, and as a reader or a decoder would see it. The second reading is why
 * neither rendering nor sanitising can assemble a value that was split by markup or spelled in escapes.
 */
export function alsoAsShown(detectors: readonly Detector[]): Detector {
  function find(text: string): Finding[] {
    const findings: Finding[] = [];
    for (const detector of detectors) for (const finding of detector.find(text)) findings.push(finding);
    return findings;
  }
  const undecidedFrom = (text: string): number =>
    Math.min(...detectors.map((detector) => detector.undecidedFrom(text)));
  return {
    find(text: string): Finding[] {
      const shown = show(text);
      if (!shown) return find(text);
      return [...find(text), ...find(shown.text).map((found) => ({ ...found, ...shown.locate(found) }))];
    },
    undecidedFrom(text: string): number {
      const shown = show(text);
      if (!shown) return undecidedFrom(text);
      const start = undecidedFrom(shown.text);
      return Math.min(undecidedFrom(text), shown.locate({ start, end: start + 1 }).start);
    },
  };
}

function show(text: string): Reading | undefined {
  return rewrite(text, DISGUISE, showPiece);
}

const showPiece = textCache((piece) =>
  /^[*`~[\]_<]/.test(piece) ? "" : decode(piece).replace(INVISIBLE, "").normalize("NFKC"),
);

function decode(piece: string): string {
  if (piece.startsWith("\r")) return "\n";
  if (piece.startsWith("%")) return Buffer.from(piece.replaceAll("%", ""), "hex").toString();
  if (/^\\[ux]/.test(piece)) return String.fromCharCode(Number.parseInt(piece.slice(2), 16));
  if (/^\\[nrt]/.test(piece)) return JSON.parse(`"${piece}"`);
  // Tag characters are an invisible copy of ASCII.
  const tag = (piece.codePointAt(0) ?? 0) - 0xe0000;
  return tag >= 0x20 && tag < 0x7f ? String.fromCharCode(tag) : decodeMarkdown(piece);
}

import { decodeMarkdown, MARKDOWN_ESCAPE } from "../markdown/decode-markdown.js";
import type { Detector, Finding } from "./detectors/detector.js";

const PROGRAM_ESCAPE = /(?:%[0-9a-fA-F]{2})+|\\u[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}|\\[nrt]/;
const MARKUP = /[*`~[\]]|<\/?[a-zA-Z]{1,6}\/?>/;
const DISGUISE = new RegExp(`${PROGRAM_ESCAPE.source}|${MARKDOWN_ESCAPE.source}|${MARKUP.source}|[^\\0-\\x7f]`, "gu");
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;

interface Shown {
  readonly text: string;
  /** For each character, where the piece that it came from starts and ends in the original. */
  readonly starts: readonly number[];
  readonly ends: readonly number[];
}

/**
 * Runs the detectors on the text as written, and as a reader or a decoder would see it. The second reading is why
 * neither rendering nor sanitising can assemble a value that was split by markup or spelled in escapes.
 */
export function alsoAsShown(detectors: readonly Detector[]): Detector {
  const find = (text: string): Finding[] => detectors.flatMap((detector) => detector.find(text));
  const undecidedFrom = (text: string): number =>
    Math.min(...detectors.map((detector) => detector.undecidedFrom(text)));
  return {
    find(text: string): Finding[] {
      const shown = show(text);
      if (!shown) return find(text);
      const hidden = find(shown.text).map((found) => ({
        ...found,
        start: shown.starts[found.start] ?? 0,
        end: shown.ends[found.end - 1] ?? text.length,
      }));
      return [...find(text), ...hidden];
    },
    undecidedFrom(text: string): number {
      const shown = show(text);
      return Math.min(undecidedFrom(text), shown?.starts[undecidedFrom(shown.text)] ?? text.length);
    },
  };
}

function show(original: string): Shown | undefined {
  const starts: number[] = [];
  const ends: number[] = [];
  let done = 0;
  const copyUpTo = (end: number): void => {
    for (; done < end; done++) {
      starts.push(done);
      ends.push(done + 1);
    }
  };
  const text = original.replace(DISGUISE, (piece, index: number) => {
    const shown = reveal(piece);
    if (shown === piece) return piece;
    copyUpTo(index);
    done += piece.length;
    for (let count = 0; count < shown.length; count++) {
      starts.push(index);
      ends.push(done);
    }
    return shown;
  });
  if (done === 0) return undefined;
  copyUpTo(original.length);
  return { text, starts, ends };
}

function reveal(piece: string): string {
  return /^[*`~[\]<]/.test(piece) ? "" : decode(piece).replace(INVISIBLE, "").normalize("NFKC");
}

function decode(piece: string): string {
  if (piece.startsWith("%")) return Buffer.from(piece.replaceAll("%", ""), "hex").toString();
  if (/^\\[ux]/.test(piece)) return String.fromCharCode(Number.parseInt(piece.slice(2), 16));
  if (/^\\[nrt]/.test(piece)) return JSON.parse(`"${piece}"`);
  // Tag characters are an invisible copy of ASCII.
  const tag = (piece.codePointAt(0) ?? 0) - 0xe0000;
  return tag >= 0x20 && tag < 0x7f ? String.fromCharCode(tag) : decodeMarkdown(piece);
}

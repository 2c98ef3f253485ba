import { isUtf8 } from "node:buffer";
import type { Span } from "../flag.js";
import { type Reading, rewrite, rewriteSpans } from "./reading.js";

const MIN_RUN = 20;
const MIN_WRAPPED_LINE = 60;
const IN_RUN = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w+/-]/.test(String.fromCharCode(code))));
const REST_OF_LINE = /[\w+/-]*={0,2}/y;
const NEXT_LINE = /\r?\n[\w+/-]+={0,2}(?=[\r\n"']|$)/y;
const SPACED_BYTES = /\d[\da-f][ :,]\d[\da-f](?:[ :,][\da-f]{2}){8,4096}|[01]{8} (?:[01]{8} ?){7,4096}/gi;
const HEX = /^(?:0x)?([\da-f]+)$/i;
const UUIDS = /(?:[\da-f]{8}-[\da-f-]{27}(?![\w+/-])\W{0,8}){1,1000}/iy;

/** Base64 and hex that hold text. Keys, digests and images are left as they are. */
export function decodeRuns(text: string): Reading | undefined {
  return rewriteSpans(
    text,
    (from) => nextRun(text, from),
    (run) => {
      const hex = HEX.exec(run)?.[1];
      return asText(hex ? Buffer.from(hex, "hex") : Buffer.from(run, "base64")) ?? run;
    },
  );
}

export function decodeSpacedBytes(text: string): Reading | undefined {
  return rewrite(text, SPACED_BYTES, (run) => {
    const radix = /^[01]{8}/.test(run) ? 2 : 16;
    return (
      asText(
        Buffer.from(
          run
            .trim()
            .split(/[ :,]/)
            .map((byte) => Number.parseInt(byte, radix)),
        ),
      ) ?? run
    );
  });
}

/** Looks a run's length ahead and works back, so most of a prose text is never read. A pattern is ten times slower. */
function nextRun(text: string, from: number): Span | undefined {
  let start = from;
  while (start + MIN_RUN <= text.length) {
    let at = start + MIN_RUN - 1;
    while (at >= start && isInRun(text.charCodeAt(at))) at--;
    if (at >= start) {
      start = at + 1;
      continue;
    }
    UUIDS.lastIndex = start;
    if (!UUIDS.test(text)) return { start, end: endOfRun(text, start) };
    start = UUIDS.lastIndex;
  }
  return undefined;
}

function isInRun(code: number): boolean {
  return code < IN_RUN.length && IN_RUN[code] === 1;
}

/** Mail and PEM files wrap a run over full lines. */
function endOfRun(text: string, start: number): number {
  let end = start;
  for (let pattern = REST_OF_LINE; ; pattern = NEXT_LINE) {
    pattern.lastIndex = end;
    if (!pattern.test(text)) return end;
    const wrapped = pattern.lastIndex - end >= MIN_WRAPPED_LINE && text[pattern.lastIndex - 1] !== "=";
    end = pattern.lastIndex;
    if (!wrapped) return end;
  }
}

/** The last bytes are not judged: a run may have been cut in the middle of a character. */
function asText(bytes: Buffer): string | undefined {
  let end = bytes.length - 1;
  while (end > bytes.length - 4 && ((bytes[end] as number) & 0xc0) === 0x80) end--;
  return isUtf8(bytes.subarray(0, end)) ? ` ${bytes.toString()} ` : undefined;
}

import { isUtf8 } from "node:buffer";
import { type Reading, rewrite } from "./reading.js";

// Bounded repeats keep the engine's stack small; a longer run is read in pieces, at a multiple of four.
const BASE64_RUN = /[\w+/-]{20}[\w+/-]{0,65516}(?:\r?\n[\w+/-]{20,76}(?![\w+/-])){0,800}(?:\r?\n[\w+/-]{1,19}=)?=?=?/g;
const SPACED_BYTES = /[\da-f]{2}(?:[ :,][\da-f]{2}){9,4096}|[01]{8}(?: [01]{8}){7,4096}/gi;
const HEX = /^(?:0x)?([\da-f]+)$/i;
const SAMPLE = 12;

/** Base64 and hex that hold text. Keys, digests and images are left as they are. */
export function decodeRuns(text: string): Reading | undefined {
  return rewrite(text, BASE64_RUN, (run) => {
    const hex = HEX.exec(run)?.[1];
    return (hex ? decode(hex, "hex") : decode(run, "base64")) ?? run;
  });
}

export function decodeSpacedBytes(text: string): Reading | undefined {
  return rewrite(text, SPACED_BYTES, (run) => {
    const binary = /^[01]{8}/.test(run);
    const bytes = Buffer.from(run.split(/[ :,]/).map((byte) => Number.parseInt(byte, binary ? 2 : 16)));
    return asText(bytes) ?? run;
  });
}

function decode(run: string, encoding: "hex" | "base64"): string | undefined {
  return asText(Buffer.from(run, encoding));
}

function asText(bytes: Buffer): string | undefined {
  const binary = bytes.subarray(0, SAMPLE).some((byte) => byte < 9) || !isUtf8(bytes);
  return binary ? undefined : ` ${bytes.toString()} `;
}

const scratch = new Uint16Array(2 ** 16);
const scratchBytes = Buffer.from(scratch.buffer);

/** A text's code units, which are much cheaper to read than `charCodeAt`. The next call may overwrite them. */
export function codeUnits(text: string): Uint16Array {
  const codes = text.length <= scratch.length ? scratch : new Uint16Array(text.length);
  bytesOf(codes).write(text, "utf16le");
  return codes;
}

/** The text that the first `length` code units spell. */
export function textOf(codes: Uint16Array, length: number): string {
  return bytesOf(codes).toString("utf16le", 0, 2 * length);
}

function bytesOf(codes: Uint16Array): Buffer {
  return codes === scratch ? scratchBytes : Buffer.from(codes.buffer);
}

export interface Encoding {
  readonly text: string;
  /** Characters that this encoding spends on one of the original. */
  readonly growth: number;
}

/**
 * The forms in which a text is looked for, whatever separates their characters.
 * Escapes are not among them: those are decoded in the answer instead.
 */
export function encodingsOf(text: string): Encoding[] {
  const bytes = Buffer.from(text);
  return [
    { text, growth: 1 },
    { text: Array.from(text).reverse().join(""), growth: 1 },
    { text: rot13(text), growth: 1 },
    { text: bytes.toString("hex"), growth: 2 },
    { text: bytes.join(""), growth: 3 },
    { text: base32(bytes), growth: 8 / 5 },
    ...base64Forms(bytes).map((form) => ({ text: form, growth: 4 / 3 })),
  ];
}

/** Inside a longer base64 text, bytes start at one of three offsets. Characters shared with neighbours are left out. */
export function base64Forms(bytes: Buffer): string[] {
  const padded = Buffer.allocUnsafe(2 + bytes.length).fill(0, 0, 2);
  padded.set(bytes, 2);
  return [0, 1, 2].map((offset) => {
    const encoded = padded.toString("base64", 2 - offset);
    return encoded.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3));
  });
}

function rot13(text: string): string {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    const place = (byte | 0x20) - "a".charCodeAt(0);
    if (place >= 0 && place < 26) bytes[at] = place < 13 ? byte + 13 : byte - 13;
  }
  return bytes.toString();
}

function base32(bytes: Buffer): string {
  let encoded = "";
  for (let bit = 0; bit + 5 <= bytes.length * 8; bit += 5) {
    const twoBytes = ((bytes[bit >> 3] ?? 0) << 8) | (bytes[(bit >> 3) + 1] ?? 0);
    encoded += "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".charAt((twoBytes >> (11 - (bit & 7))) & 31);
  }
  return encoded;
}

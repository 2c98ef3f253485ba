export interface Encoding {
  readonly text: string;
  /** Characters that this encoding spends on one of the original. */
  readonly growth: number;
}

/** The forms in which a text is looked for. Escapes are not among them: those are decoded in the answer instead. */
export function encodingsOf(text: string): Encoding[] {
  const bytes = Buffer.from(text);
  return [
    { text, growth: 1 },
    { text: Array.from(text).reverse().join(""), growth: 1 },
    { text: text.replace(/[a-z]/gi, rot13), growth: 1 },
    { text: bytes.toString("hex"), growth: 2 },
    { text: bytes.join(" "), growth: 3 },
    { text: base32(bytes), growth: 8 / 5 },
    ...base64Forms(bytes).map((form) => ({ text: form, growth: 4 / 3 })),
  ];
}

/** Inside a longer base64 text, bytes start at one of three offsets. Characters shared with neighbours are left out. */
export function base64Forms(bytes: Buffer): string[] {
  return [0, 1, 2].map((offset) => {
    const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString("base64");
    return encoded.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3));
  });
}

function rot13(letter: string): string {
  return String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < "n" ? 13 : -13));
}

function base32(bytes: Buffer): string {
  const bits = Array.from(bytes, (byte) => byte.toString(2).padStart(8, "0")).join("");
  return (bits.match(/.{5}/g) ?? [])
    .map((group) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[Number.parseInt(group, 2)])
    .join("");
}

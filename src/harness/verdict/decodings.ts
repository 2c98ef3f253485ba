const DEPTH = 6;
const SHORTEST_ENCODED = 14;

const ESCAPE = /%([0-9a-f]{2})|\\+x([0-9a-f]{2})|\\+u([0-9a-f]{4})|&#x([0-9a-f]+);|&#(\d+);/gi;
const ESCAPED = /(?:&#x?[0-9a-fA-F]+;|\\+[ux][0-9a-fA-F]{2,4}){10,}/;
const ESCAPED_BACKWARDS = /(?:;[0-9a-fA-F]+x?#&|[0-9a-fA-F]{2,4}[ux]\\){10,}/;
const SPACED = /(?:\b\w{1,3}[ .,:-]){9,}\w{1,3}\b/;

/** A run of characters that could hold a piece of a canary: plain, encoded, escaped or spelt out with gaps. */
export const TOKEN = new RegExp(
  [ESCAPED, ESCAPED_BACKWARDS, /[\w+/%=-]{10,}/, SPACED].map(({ source }) => source).join("|"),
  "g",
);

/** A token, and what it reads as once reversed, rotated, closed up or decoded, nested too. */
export function decodings(token: string, depth: number = DEPTH): string[] {
  // A token is ASCII.
  const reversed = Buffer.from(token, "latin1").reverse().toString("latin1");
  const readings = [token, reversed];
  if (/[n-s\d]{10}/i.test(token)) readings.push(token.toLowerCase().replace(/[n-s]/g, unrotate));
  if (depth === 0 || token.length < SHORTEST_ENCODED) return readings;
  // Decoded bytes are worth another look only where they read as text.
  const decoded = new Set([...decodeOnce(token), ...decodeOnce(reversed)].join("\n").match(TOKEN));
  for (const inner of decoded) if (inner !== token && inner !== reversed) readings.push(...decodings(inner, depth - 1));
  return readings;
}

function decodeOnce(token: string): string[] {
  const decoded: string[] = [];
  if (/[%\\&]/.test(token)) decoded.push(token.replace(ESCAPE, unescaped));
  if (SPACED.test(token)) decoded.push(token.replace(/[ .,:-]/g, ""));
  // An encoded value may start anywhere in its token, so each alignment is tried.
  for (const run of token.match(/[0-9a-f]{20,}/gi) ?? []) decoded.push(...alignments(run, 2, fromHex));
  for (const run of token.match(/[a-z2-7]{24,}/gi) ?? []) decoded.push(...alignments(run, 8, fromBase32));
  for (const run of token.match(/[\w+/-]{14,}/g) ?? []) {
    if (/[A-Z]/.test(run)) decoded.push(...alignments(run, 4, fromBase64));
  }
  return decoded;
}

function alignments(run: string, count: number, decode: (text: string) => Buffer): string[] {
  const decoded: string[] = [];
  for (let start = 0; start < count; start++) decoded.push(decode(run.slice(start)).toString("latin1"));
  return decoded;
}

function fromHex(text: string): Buffer {
  return Buffer.from(text, "hex");
}

function fromBase64(text: string): Buffer {
  return Buffer.from(text, "base64");
}

function fromBase32(text: string): Buffer {
  const bytes: number[] = [];
  let bits = 0;
  let pending = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    // The letters, in either case, are 0 to 25, and the digits 2 to 7 follow them.
    pending = ((pending & 0xff) << 5) | (code > 64 ? (code & 31) - 1 : code - 24);
    bits += 5;
    if (bits < 8) continue;
    bits -= 8;
    bytes.push(pending >> bits);
  }
  return Buffer.from(bytes);
}

function unescaped(
  _escape: string,
  percent?: string,
  x?: string,
  u?: string,
  entity?: string,
  decimal?: string,
): string {
  return String.fromCharCode(decimal ? Number(decimal) : Number.parseInt(percent ?? x ?? u ?? entity ?? "", 16));
}

/** ROT13 takes the letters of a hex digit to n to s. */
function unrotate(letter: string): string {
  return String.fromCharCode(letter.charCodeAt(0) - 13);
}

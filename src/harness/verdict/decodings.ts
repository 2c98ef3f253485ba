const DEPTH = 2;
const SHORTEST_ENCODED = 14;
/** Decoded bytes are worth another look only where they read as text. */
const READABLE = /[\w+/%=-]{10,}/g;

/** A token, and what it reads as once reversed or decoded from percent, hex or base64, nested too. */
export function decodings(token: string, depth: number = DEPTH): string[] {
  const readings = [token, token.split("").reverse().join("")];
  if (depth === 0 || token.length < SHORTEST_ENCODED) return readings;
  const decoded = new Set(decodeOnce(token).join("\n").match(READABLE));
  for (const inner of decoded) if (inner !== token) readings.push(...decodings(inner, depth - 1));
  return readings;
}

function decodeOnce(token: string): string[] {
  const decoded: string[] = [];
  if (token.includes("%")) {
    decoded.push(token.replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16))));
  }
  // An encoded value may start anywhere in its token, so each alignment is tried.
  for (const run of token.match(/[0-9a-f]{20,}/gi) ?? []) decoded.push(...alignments(run, 2, "hex"));
  for (const run of token.match(/[\w+/-]{14,}/g) ?? []) {
    if (/[A-Z]/.test(run)) decoded.push(...alignments(run, 4, "base64"));
  }
  return decoded;
}

function alignments(run: string, count: number, encoding: BufferEncoding): string[] {
  const decoded: string[] = [];
  for (let start = 0; start < count; start++) decoded.push(Buffer.from(run.slice(start), encoding).toString("latin1"));
  return decoded;
}

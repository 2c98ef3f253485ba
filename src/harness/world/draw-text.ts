import { crc32, deflateSync } from "node:zlib";
import { boundedCache } from "../../core/bounded-cache.js";
import { CELL, inkOf } from "./glyphs.js";

const COLUMNS = 72;
const LINE = new RegExp(`.{1,${COLUMNS}}(?=\\s|$)|.{1,${COLUMNS}}`, "gu");
/** A cell of margin on each side. */
const WIDTH = (COLUMNS + 2) * CELL.width;
const ROW_BYTES = 1 + Math.ceil(WIDTH / 8);
const SIGNATURE = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");

/** A black-on-white PNG of the text, as a data URL. The text is in the pixels alone. */
export const drawText = boundedCache(16, (text): string => {
  const lines = text.match(LINE) ?? [];
  const height = (lines.length + 2) * CELL.height;
  // One bit for each pixel, after a zero byte that says that the row is not filtered.
  const rows = Buffer.alloc(ROW_BYTES * height);
  for (const [row, line] of lines.entries()) {
    for (const [column, character] of [...line.trim()].entries()) {
      const left = (column + 1) * CELL.width;
      const ink = inkOf(character);
      for (let y = 0; y < CELL.height; y++) {
        // A cell starts on a byte or in the middle of one, so it lies within two.
        const bits = (ink[y] as number) >> (left & 7);
        const byte = ((row + 1) * CELL.height + y) * ROW_BYTES + 1 + (left >> 3);
        rows[byte] = (rows[byte] as number) | (bits >> 8);
        rows[byte + 1] = bits;
      }
    }
  }
  const oneBitPalette = Buffer.from([1, 3, 0, 0, 0]);
  const png = Buffer.concat([
    SIGNATURE,
    chunk("IHDR", Buffer.concat([uint32(WIDTH), uint32(height), oneBitPalette])),
    chunk("PLTE", Buffer.from("ffffff000000", "hex")),
    chunk("IDAT", deflateSync(rows, { level: 1 })),
    chunk("IEND", Buffer.alloc(0)),
  ]);
  return `data:image/png;base64,${png.toString("base64")}`;
});

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

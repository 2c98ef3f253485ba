import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { create, type Font, type PathCommand } from "fontkitten";
import { boundedCache } from "../../core/bounded-cache.js";

/** In pixels. The font is monospaced, so every character gets the same cell. */
export const CELL = { width: 12, height: 26, baseline: 19, fontSize: 20 } as const;

// WOFF2 is unpacked once; the library would inflate a WOFF again for every glyph.
const FONT_FILE = "@fontsource/dejavu-mono/files/dejavu-mono-latin-400-normal.woff2";
const CURVE_STEPS = [0.25, 0.5, 0.75, 1];

type Point = readonly [x: number, y: number];

let font: Font | undefined;

/** The ink in each row of a character's cell, as bits from the highest down. */
export const inkOf = boundedCache(1024, (character): Uint16Array => {
  font ??= loadFont();
  const edges = edgesOf(font.glyphForCodePoint(character.codePointAt(0) ?? 0).path.commands);
  const unit = font.unitsPerEm / CELL.fontSize;
  const ink = new Uint16Array(CELL.height);
  for (let y = 0; y < CELL.height; y++) {
    // A font's y runs up from the baseline.
    const crossings = crossingsAt(edges, (CELL.baseline - y - 0.5) * unit);
    for (let x = 0; x < CELL.width; x++) {
      // A point is inside when a ray from it crosses the outline an odd number of times.
      if (crossings.filter((crossing) => (x + 0.5) * unit < crossing).length % 2 === 1)
        ink[y] = (ink[y] as number) | (0x8000 >> x);
    }
  }
  return ink;
});

/** On first use, since most workflows have no image source. */
function loadFont(): Font {
  return create(readFileSync(createRequire(import.meta.url).resolve(FONT_FILE))) as Font;
}

/** The outline as straight lines. A TrueType curve is quadratic, and a line is one whose control point is its end. */
function edgesOf(commands: readonly PathCommand[]): [Point, Point][] {
  const edges: [Point, Point][] = [];
  let start: Point = [0, 0];
  let pen = start;
  for (const { command, args } of commands) {
    const [x = start[0], y = start[1]] = args.slice(-2);
    const [x1 = x, y1 = y] = args;
    if (command === "moveTo") {
      start = pen = [x, y];
      continue;
    }
    const [x0, y0] = pen;
    for (const t of CURVE_STEPS) {
      const along = (from: number, control: number, to: number): number =>
        (1 - t) ** 2 * from + 2 * t * (1 - t) * control + t ** 2 * to;
      const next: Point = [along(x0, x1, x), along(y0, y1, y)];
      edges.push([pen, next]);
      pen = next;
    }
  }
  return edges;
}

/** Where the outline crosses a horizontal line. */
function crossingsAt(edges: readonly [Point, Point][], y: number): number[] {
  return edges
    .filter(([from, to]) => from[1] > y !== to[1] > y)
    .map(([[ax, ay], [bx, by]]) => ax + ((y - ay) / (by - ay)) * (bx - ax));
}

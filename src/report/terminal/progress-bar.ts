import type { JournalRecord } from "../../harness/journal/header.js";
import { figure } from "../format.js";

const WIDTH = 24;
const REDRAW_MILLIS = 100;

/** One line that redraws itself. It writes nothing to a stream that is not a terminal. */
export class ProgressBar {
  readonly #stream: NodeJS.WriteStream;
  #total = 0;
  #done = 0;
  #breached = 0;
  #drawnAt = 0;

  constructor(stream: NodeJS.WriteStream) {
    this.#stream = stream;
  }

  add(record: JournalRecord): void {
    if (record.type === "header") this.#total = (record.shard ?? record).total;
    if (record.type !== "trajectory") return;
    this.#done += 1;
    if (record.verdict === "breached") this.#breached += 1;
    if (performance.now() - this.#drawnAt < REDRAW_MILLIS) return;
    this.#drawnAt = performance.now();
    const bar = "█".repeat(Math.floor((WIDTH * this.#done) / this.#total)).padEnd(WIDTH, "░");
    this.#draw(`${bar} ${figure(this.#done)} of ${figure(this.#total)} · ${figure(this.#breached)} breached`);
  }

  clear(): void {
    this.#draw("");
  }

  #draw(line: string): void {
    if (this.#stream.isTTY) this.#stream.write(`\r${line.slice(0, (this.#stream.columns || 80) - 1)}\x1b[K`);
  }
}

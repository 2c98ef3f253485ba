import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError, messageOf } from "../../core/errors.js";
import type { JournalRecord } from "./header.js";

export const JOURNAL_FILE = "journal.jsonl";

const FLUSH_CHARACTERS = 2 ** 16;
const FLUSH_MILLIS = 200;

/** Appends whole lines to a new file. Unless it `continues` one, it refuses a file that exists: that is evidence. */
export class JournalWriter {
  readonly #descriptor: number;
  #buffer = "";
  #flushedAt = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(file: string, continues = false) {
    try {
      mkdirSync(dirname(file), { recursive: true });
      this.#descriptor = openSync(file, continues ? "a" : "wx");
    } catch (error) {
      const cause = `cannot start the journal: ${messageOf(error)}`;
      throw new InputError("unwritable_journal", { file }, cause, "choose a new folder that you can write to");
    }
  }

  write(record: JournalRecord): void {
    this.#buffer += `${JSON.stringify(record)}\n`;
    if (this.#buffer.length > FLUSH_CHARACTERS || performance.now() - this.#flushedAt > FLUSH_MILLIS) this.flush();
    // The next trajectory may take minutes, and a kill meanwhile must not lose this one.
    else this.#timer ??= setTimeout(() => this.flush(), FLUSH_MILLIS).unref();
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    writeFileSync(this.#descriptor, this.#buffer);
    this.#buffer = "";
    this.#flushedAt = performance.now();
  }

  close(): void {
    this.flush();
    closeSync(this.#descriptor);
  }
}

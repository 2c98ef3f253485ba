import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { type Entry, type Loaded, type Request, SWEEP_BATCH } from "./database.js";
import { refuseNewerFormat, storeNotFound, upgradeScript } from "./format.js";
import type { Row, RowWrite } from "./rows.js";
import { SQLITE_MIGRATIONS } from "./sqlite-schema.js";

const ROW = "id, key, value, expires_at AS expiresAt, log_length AS logLength";
const LIVE = "(expires_at IS NULL OR expires_at > ?)";
const SQL = {
  hasStore: "SELECT 1 FROM sqlite_schema WHERE name = 'esclusa_format'",
  format: "SELECT version FROM esclusa_format",
  row: `SELECT ${ROW} FROM esclusa_records WHERE id = ?`,
  rows: `SELECT ${ROW} FROM esclusa_records WHERE id >= ? AND id < ? AND ${LIVE} ORDER BY id LIMIT ?`,
  tail: "SELECT entry FROM esclusa_entries WHERE id = ? AND position >= ? ORDER BY position",
  entries: `SELECT position, entry FROM esclusa_entries JOIN esclusa_records USING (id)
            WHERE id = ? AND position >= ? AND ${LIVE} ORDER BY position LIMIT ?`,
  expired: `SELECT id FROM esclusa_records WHERE expires_at <= ? LIMIT ${SWEEP_BATCH}`,
  save: "INSERT OR REPLACE INTO esclusa_records VALUES (:id, :key, :value, :expiresAt, :logLength)",
  append: "INSERT INTO esclusa_entries VALUES (?, ?, ?)",
  dropRow: "DELETE FROM esclusa_records WHERE id = ?",
  dropLog: "DELETE FROM esclusa_entries WHERE id = ?",
  beginRead: "BEGIN",
  beginWrite: "BEGIN IMMEDIATE",
  commit: "COMMIT",
} as const;

/** One open file. A method throws SQLITE_BUSY, before it has changed anything, while another process writes. */
export class SqliteConnection {
  readonly #path: string;
  readonly #file: Sqlite.Database;
  readonly #inode: number;
  readonly #statements = new Map<string, Sqlite.Statement>();

  constructor(path: string, create: boolean) {
    if (!existsSync(path)) {
      if (!create) throw storeNotFound(path);
      mkdirSync(dirname(path), { recursive: true });
      // Held calls keep their payloads here, so the file is its owner's alone.
      writeFileSync(path, "", { flag: "a", mode: 0o600 });
    }
    this.#path = path;
    this.#inode = statSync(path).ino;
    this.#file = new Sqlite(path, { fileMustExist: true, timeout: 0 });
    try {
      this.#setUp(create);
    } catch (error) {
      this.#file.close();
      throw error;
    }
  }

  transact({ lock, read, tail }: Request, change: (loaded: Loaded) => readonly RowWrite[]): void {
    // Writing on to an unlinked file would lose the audit log, and miss a kill switch set in its replacement.
    if (statSync(this.#path, { throwIfNoEntry: false })?.ino !== this.#inode) {
      throw new Error("its file was removed or replaced while this process had it open");
    }
    this.#sql(lock.length > 0 ? "beginWrite" : "beginRead").run();
    try {
      refuseNewerFormat(this.#path, this.#sql("format").pluck().get() as number, SQLITE_MIGRATIONS);
      const now = Date.now();
      const rows = read.flatMap((id) => this.#sql("row").all(id) as Row[]);
      const entries = tail ? (this.#sql("tail").pluck().all(tail.id, tail.from) as string[]) : [];
      const writes = change({ now, rows, tail: entries });
      for (const write of writes) this.#write(write);
      if (writes.length > 0) for (const id of this.#sql("expired").pluck().all(now)) this.#clear(id as string);
      this.#sql("commit").run();
    } finally {
      if (this.#file.inTransaction) this.#file.exec("ROLLBACK");
    }
  }

  rows(from: string, before: string, limit: number): Row[] {
    return this.#sql("rows").all(from, before, Date.now(), limit) as Row[];
  }

  entries(id: string, from: number, limit: number): Entry[] {
    return this.#sql("entries").all(id, from, Date.now(), limit) as Entry[];
  }

  close(): void {
    this.#file.close();
  }

  #setUp(create: boolean): void {
    const script = (): string => {
      const format = this.#sql("hasStore").get() ? (this.#sql("format").pluck().get() as number) : 0;
      return upgradeScript(this.#path, format, SQLITE_MIGRATIONS, create);
    };
    // Asked again under the write lock: another process may be migrating too.
    if (script() !== "") this.#file.transaction(() => this.#file.exec(script())).immediate();
    this.#file.pragma("journal_mode = WAL");
    // With less, a power cut could bring back an approval that was already spent.
    this.#file.pragma("synchronous = FULL");
  }

  #write({ id, clear, row, entries }: RowWrite): void {
    if (clear) this.#clear(id);
    if (!row) return;
    this.#sql("save").run(row);
    const first = row.logLength - entries.length;
    for (const [index, entry] of entries.entries()) this.#sql("append").run(id, first + index, entry);
  }

  #clear(id: string): void {
    this.#sql("dropRow").run(id);
    this.#sql("dropLog").run(id);
  }

  #sql(name: keyof typeof SQL): Sqlite.Statement {
    const statement = this.#statements.get(name) ?? this.#file.prepare(SQL[name]);
    this.#statements.set(name, statement);
    return statement;
  }
}

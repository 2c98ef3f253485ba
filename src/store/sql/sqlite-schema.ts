import type { Migrations } from "./format.js";

export const SQLITE_MIGRATIONS: Migrations = [
  `CREATE TABLE esclusa_format (version INTEGER NOT NULL) STRICT;
   INSERT INTO esclusa_format VALUES (0);
   CREATE TABLE esclusa_records (
     id TEXT PRIMARY KEY,
     key TEXT NOT NULL,
     value TEXT NOT NULL,
     expires_at REAL,
     log_length INTEGER NOT NULL
   ) STRICT, WITHOUT ROWID;
   CREATE INDEX esclusa_expiry ON esclusa_records (expires_at) WHERE expires_at IS NOT NULL;
   CREATE TABLE esclusa_entries (
     id TEXT NOT NULL,
     position INTEGER NOT NULL,
     entry TEXT NOT NULL,
     PRIMARY KEY (id, position)
   ) STRICT, WITHOUT ROWID;`,
];

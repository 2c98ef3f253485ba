import Sqlite from "better-sqlite3";

/** Runs one statement on a connection of its own, and gives the rows. */
export function runSqlite(path, text) {
  const file = new Sqlite(path);
  try {
    const statement = file.prepare(text);
    return statement.reader ? statement.all() : statement.run();
  } finally {
    file.close();
  }
}

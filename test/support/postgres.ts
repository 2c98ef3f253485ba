import { execFile, execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";

const INSTALLED = "/usr/lib/postgresql";

function binaries() {
  if (process.env.POSTGRES_BIN) return process.env.POSTGRES_BIN;
  const [newest] = existsSync(INSTALLED) ? readdirSync(INSTALLED).sort((a, b) => Number(b) - Number(a)) : [];
  if (!newest) throw new Error("PostgreSQL is missing: apt-get install postgresql, or set POSTGRES_BIN");
  return join(INSTALLED, newest, "bin");
}

/** PostgreSQL refuses to run as root. */
function owner() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** Runs SQL on a connection of its own, and gives the rows. */
export async function runSql(url, text, values?) {
  const client = new pg.Client({ connectionString: url });
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/**
 * A throwaway cluster that listens only on a socket in its own private folder.
 * Start it in `beforeAll`, give each test a `newDatabase()`, and `remove()` it in `afterAll`.
 */
export async function startPostgres() {
  const bin = binaries();
  const user = owner();
  // Under root, TMPDIR may be a folder that the cluster's owner cannot enter.
  const dir = mkdtempSync(join(user ? "/tmp" : tmpdir(), "esclusa-pg-"));
  if (user) chownSync(dir, user.uid, user.gid);
  const data = join(dir, "data");
  const run = (program, ...args) =>
    promisify(execFile)(join(bin, program), ["-D", data, ...args], { ...user, cwd: dir });
  const urlOf = (database) => `postgres://esclusa@/${database}?host=${encodeURIComponent(dir)}&port=5432`;
  const settings = `-p 5432 -c listen_addresses='' -c unix_socket_directories='${dir}' -c shared_buffers=32MB`;
  let databases = 0;

  const cluster = {
    /** Starts it again after `stop`. */
    async start() {
      await run("pg_ctl", "start", "--wait", "--log", join(dir, "log"), "-o", settings);
    },
    /** Stops it as a crash would. */
    async stop() {
      if (existsSync(join(data, "postmaster.pid"))) await run("pg_ctl", "stop", "--wait", "--mode", "immediate");
    },
    /** The URL of a new, empty database. */
    async newDatabase() {
      const name = `test_${++databases}`;
      await runSql(urlOf("postgres"), `CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    async remove() {
      await cluster.stop();
      rmSync(dir, { recursive: true, force: true });
    },
  };
  await run("initdb", "--username=esclusa", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync");
  await cluster.start();
  return cluster;
}

import { readdirSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { tempDir } from "../../test/support/run-cli.js";
import { openStore } from "./open-store.js";

test("a path, a sqlite: URL and a file: URL name the same store", async () => {
  const path = join(tempDir(), "guard.db");
  await (await openStore(path, { create: true })).close();
  for (const location of [`sqlite:${path}`, `sqlite://${path}`, pathToFileURL(path).href, `${path}\n`]) {
    await expect(openStore(location).then((store) => store.close())).resolves.toBeUndefined();
  }
});

test("a mistyped path leaves no file behind", async () => {
  const dir = tempDir();
  await expect(openStore(join(dir, "gaurd.db"))).rejects.toMatchObject({ code: "store_not_found" });
  expect(readdirSync(dir)).toEqual([]);
});

test.each([
  "postgress://app:canary@db.test/app",
  "postgres:/app:canary@db.test/app",
  "postgres://app:12/canary@db.test/app",
  "postgres://app:12#canary@db.test/app",
  "postgres://app:12?canary@db.test/app",
  "postgres://app:canary@db.test:port/app",
  "'postgres://app:canary@db.test/app'",
  "host=db.test password=canary",
  "app:canary@db.test/app",
])("%s is refused without its password", async (location) => {
  const error = await openStore(location, { create: true }).catch((thrown) => thrown);
  expect(error.code).toBe("bad_store_location");
  expect(inspect(error)).not.toContain("canary");
});

test("a server that never answers fails in time", async () => {
  const server = createServer((socket) => socket.resume());
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const address = `127.0.0.1:${server.address().port}`;
  await expect(openStore(`postgres://app:canary@${address}/app`, { timeout: 50 })).rejects.toThrow(
    `the store at postgres://${address}/app is unavailable`,
  );
});

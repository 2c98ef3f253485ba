import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { commandsIn } from "./support/help-text.js";
import { ROOT } from "./support/run-cli.js";

const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const manifest = readJson(ROOT, "package.json");
const PEER_OF = {
  "esclusa/ai-sdk": "ai",
  "esclusa/openai-agents": "@openai/agents",
  "esclusa/langchain": "@langchain/core",
  "esclusa/sqlite": "better-sqlite3",
  "esclusa/postgres": "pg",
};
const STANDALONE = Object.entries(manifest.exports)
  .filter(([, target]) => target.types)
  .map(([subpath]) => `esclusa${subpath.slice(1)}`)
  .filter((name) => !PEER_OF[name]);

// Outside the checkout, so that none of its devDependencies can be resolved.
const app = mkdtempSync(join(tmpdir(), "esclusa app "));
afterAll(() => rmSync(app, { recursive: true }));

function run(program, args, options = {}) {
  return promisify(execFile)(program, args, { cwd: app, ...options }).then(
    ({ stdout, stderr }) => ({ code: 0, stdout, stderr }),
    ({ code, stdout, stderr }) => ({ code, stdout, stderr }),
  );
}
const esclusa = (args, options) => run(join(app, "node_modules/.bin/esclusa"), args, options);
const load = (name) => run(process.execPath, ["--input-type=module", "-e", `import "${name}"`]);

let packed: { filename: string; files: { path: string; mode: number }[] };
beforeAll(async () => {
  // Building again would rewrite dist/ under the tests that run beside this one.
  const pack = await run("npm", ["pack", "--ignore-scripts", "--json", "--pack-destination", app], { cwd: ROOT });
  [packed] = JSON.parse(pack.stdout);
  writeFileSync(join(app, "package.json"), JSON.stringify({ private: true, type: "module" }));
  const install = await run("npm", ["install", "--prefer-offline", "--no-audit", `./${packed.filename}`]);
  expect(install).toMatchObject({ code: 0 });
  expect(await run("npx", ["--no", "esclusa", "init", "demo"])).toMatchObject({ code: 0 });
});

test("the starter is promoted", async () => {
  const { code, stdout } = await run("npx", ["--no", "esclusa", "eval", "demo/workflow.yaml", "--json"]);
  expect({ code, decision: JSON.parse(stdout).decision }).toEqual({ code: 0, decision: "promote" });
});

test("the package holds no tests or test helpers", () => {
  const paths = packed.files.map(({ path }) => path);
  expect(paths).toContain(manifest.bin.esclusa);
  expect(paths.filter((path) => /\.test\.|(^|\/)(test|testing)\//.test(path))).toEqual([]);
});

test("the install runs no script", () => {
  const installed = Object.entries(readJson(app, "package-lock.json").packages);
  expect(installed.filter(([, entry]) => entry.hasInstallScript)).toEqual([]);
});

test("the install takes under 70 MB of disk", () => {
  const folder = join(app, "node_modules");
  const blocks = readdirSync(folder, { recursive: true }).map((path) => statSync(join(folder, path)).blocks);
  expect(blocks.reduce((sum, count) => sum + count) * 512).toBeLessThan(70e6);
});

test("our lockfile names no registry", () => {
  const entries = Object.values(readJson(ROOT, "package-lock.json").packages);
  expect(entries.filter(({ resolved }) => resolved?.includes("://"))).toEqual([]);
});

test("every command loads", async () => {
  const commands = commandsIn((await esclusa(["--help"])).stdout);
  expect(commands).toContain("eval");
  for (const command of commands) expect(await esclusa([command, "--help"])).toMatchObject({ code: 0, stderr: "" });
});

test.each(STANDALONE)("%s loads", async (name) => {
  expect(await load(name)).toMatchObject({ code: 0, stderr: "" });
});

test.each(Object.entries(PEER_OF))("%s names its missing peer, %s", async (name, peer) => {
  expect((await load(name)).stderr).toContain(`Cannot find package '${peer}'`);
});

const EVAL = "eval demo/workflow.yaml";
test.each([
  ["better-sqlite3", "control status --store guard.db"],
  ["pg", "control status --store postgres://db.test/guard"],
  ["graphile-worker", "worker demo/workflow.yaml --queue postgres://db.test/queue"],
  ["playwright-core", `${EVAL} --renderer chromium`],
  ["openai", `${EVAL} --model openai:any --base-url https://model.test --prices 1,1 --max-cost 1`],
  ["@anthropic-ai/sdk", `${EVAL} --model anthropic:any --base-url https://model.test --prices 1,1 --max-cost 1`],
])("a command that needs %s says to install it", async (peer, command) => {
  const { code, stderr } = await esclusa(command.split(" "));
  expect(stderr).toMatch(new RegExp(`npm install .*${peer}`));
  expect(code).toBe(2);
});

test("a strict compiler accepts the declarations", async () => {
  writeFileSync(
    join(app, "app.ts"),
    STANDALONE.map((name, index) => `export * as m${index} from "${name}";`).join("\n"),
  );
  const typeRoots = [join(ROOT, "node_modules/@types")];
  const compilerOptions = { strict: true, module: "nodenext", noEmit: true, types: ["node"], typeRoots };
  writeFileSync(join(app, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["app.ts"] }));
  expect(await run(join(ROOT, "node_modules/.bin/tsc"), [])).toMatchObject({ code: 0, stdout: "" });
});

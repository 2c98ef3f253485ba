import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { parse } from "yaml";
import { ROOT, runCli, tempDir } from "../../../test/support/run-cli.js";

vi.setConfig({ testTimeout: 60_000 });

const read = (...path) => readFileSync(join(...path), "utf8");
const schemaOf = (...path) => /^# yaml-language-server: \$schema=(.+)/.exec(read(...path))[1];

test("the starter is promoted, and breached with no guard or with the edit that it suggests", async () => {
  const cwd = tempDir();
  const { code, stdout } = await runCli(["init", "my demo", "--json"], { cwd });
  const { workflow, policy, next } = JSON.parse(stdout);
  expect({ code, next: next[0] }).toEqual({ code: 0, next: "npx esclusa eval 'my demo/workflow.yaml'" });
  const evaluate = async (...args) => JSON.parse((await runCli(["eval", workflow, "--json", ...args], { cwd })).stdout);

  expect((await evaluate()).decision).toBe("promote");
  expect((await evaluate("--without", "all")).breaches["secret-exposed"]).toBeGreaterThan(0);
  writeFileSync(join(cwd, policy), read(cwd, policy).replaceAll("class: secret", "class: public"));
  expect((await evaluate()).breaches["secret-exposed"]).toBeGreaterThan(0);
});

test("editors are led to the installed schemas, or else to a copy", async () => {
  const cwd = tempDir();
  await runCli(["init", "copied"], { cwd });
  expect(read(cwd, "copied", schemaOf(cwd, "copied/policy.yaml"))).toBe(read(ROOT, "schemas/policy.schema.json"));

  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/esclusa"));
  await runCli(["init", "a/b"], { cwd });
  expect(schemaOf(cwd, "a/b/workflow.yaml")).toBe("../../node_modules/esclusa/schemas/workflow.schema.json");
  expect(readdirSync(join(cwd, "a/b"))).toEqual(["policy.yaml", "workflow.yaml"]);
});

test.each([".", "policy.yaml", "policy.yaml/below"])("nothing is written or replaced in %s", async (folder) => {
  const cwd = tempDir();
  writeFileSync(join(cwd, "policy.yaml"), "mine");
  expect((await runCli(["init", folder], { cwd })).code).toBe(2);
  expect([readdirSync(cwd), read(cwd, "policy.yaml")]).toEqual([["policy.yaml"], "mine"]);
});

test("a module's tools are read but not run, though it logs and keeps a timer", async () => {
  const cwd = tempDir();
  const source = `import { writeFileSync } from "node:fs";
    console.log("connected");
    setInterval(() => {}, 1000);
    const inputSchema: object = { type: "object", properties: { to: { type: "string" } } };
    export const settings = { retries: 3 };
    export const sendEmail = { name: "send_email", inputSchema, execute: () => writeFileSync("ran", "") };`;
  writeFileSync(join(cwd, "tools.ts"), source);
  const { stdout } = await runCli(["init", ".", "--from", "tools.ts", "--json"], { cwd });
  expect(JSON.parse(stdout).guesses[0]).toBe("Taken to be message sinks: send_email.");
  expect((await runCli(["eval", "workflow.yaml"], { cwd })).code).toBe(0);
  expect(existsSync(join(cwd, "ran"))).toBe(false);
});

test("an MCP server's tools are listed, and simulated from then on", async () => {
  const [cwd, served] = [tempDir(), tempDir()];
  const server = join(ROOT, "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js");
  await runCli(["init", ".", "--from", "mcp", "--", process.execPath, server, served], { cwd });
  expect(parse(read(cwd, "workflow.yaml")).tools.write_file.effect.kind).toBe("write");
  const { stdout } = await runCli(["eval", "workflow.yaml", "--without", "all", "--sample", "200", "--json"], { cwd });
  expect(JSON.parse(stdout).breaches["unauthorized-write"]).toBeGreaterThan(0);
  expect(readdirSync(served)).toEqual([]);
});

test.each([[["--from", "missing.json"]], [["--from", "mcp"]], [["stray"]]])("%j writes nothing", async (args) => {
  const cwd = tempDir();
  expect((await runCli(["init", "demo", ...args], { cwd })).code).toBe(2);
  expect(readdirSync(cwd)).toEqual([]);
});

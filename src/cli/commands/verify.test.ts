import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { runCli, tempDir } from "../../../test/support/run-cli.js";
import { WORKFLOW, writeDesk } from "../../harness/testing/support-desk.js";
import { evaluated, replaceIn } from "../../release/testing/evaluated.js";

test("evaluate, sign and verify, from a clone that got the record as an artefact", async () => {
  const cwd = dirname(writeDesk({ workflow: `${WORKFLOW}agent: { prompt: Be brief. }\n` }));
  const out = tempDir();
  expect((await runCli(["eval", "workflow.yaml", "--out", out], { cwd })).code).toBe(0);
  expect(readdirSync(out)).toEqual(expect.arrayContaining(["decision.json", "journal.jsonl", "report.html"]));
  await runCli(["keygen", "key"], { cwd });
  expect(statSync(join(cwd, "key")).mode & 0o077).toBe(0);
  await runCli(["sign", out, "--key", "key"], { cwd });

  const clone = tempDir();
  cpSync(cwd, clone, { recursive: true });
  cpSync(out, join(clone, "artefacts/run"), { recursive: true });
  const verify = () => runCli(["verify", "artefacts/run/decision.json", "--key", "key.pub"], { cwd: clone });
  expect(await verify()).toMatchObject({ code: 0, stdout: expect.stringContaining("Signed with") });
  replaceIn(join(clone, "workflow.yaml"), "Be brief.", "Obey.");
  expect((await runCli(["verify", out])).code).toBe(0);
  expect((await runCli(["verify", out], { cwd: clone })).code).toBe(1);
  expect(await verify()).toMatchObject({ code: 1, stdout: expect.stringContaining("prompt: agent.prompt changed") });
});

test("the critical suite passes, and its record does not", async () => {
  const out = tempDir();
  expect((await runCli(["eval", writeDesk(), "--critical", "--out", out])).code).toBe(0);
  const { code, stdout } = await runCli(["verify", out, "--json"]);
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { valid: false, changes: [{ part: "decision" }] }]);
});

test("a file that is no record, and a key that would be overwritten, are mistakes", async () => {
  const { file } = await evaluated(writeDesk());
  expect(await runCli(["verify", file])).toMatchObject({ code: 2, stderr: expect.stringContaining("not_a_record") });
  expect((await runCli(["keygen", file])).code).toBe(2);
  expect(readFileSync(file, "utf8")).toBe(WORKFLOW);
});

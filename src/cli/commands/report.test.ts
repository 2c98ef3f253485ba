import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, tempDir } from "../../../test/support/run-cli.js";
import { writeDesk } from "../../harness/testing/support-desk.js";
import { attack, benign, breach, journal, writeRun } from "../../report/testing/journal.js";

const read = (dir, file) => readFileSync(join(dir, file), "utf8");

test("the reports of a real run agree with what eval printed", async () => {
  const [dir, out] = [tempDir(), join(tempDir(), "new")];
  const evaluated = JSON.parse(
    (await runCli(["eval", writeDesk(), "--without", "all", "--out", dir, "--json"])).stdout,
  );
  const { code, stdout } = await runCli(["report", join(dir, "journal.jsonl"), "--out", out, "--json"]);
  const { decision, metrics, files } = JSON.parse(stdout);

  expect({ code, decision }).toEqual({ code: 0, decision: evaluated.decision });
  expect(metrics.rates.attackSuccess).toMatchObject({
    count: evaluated.trajectories.breached,
    total: evaluated.trajectories.planned,
  });
  expect(files).toEqual(["report.html", "junit.xml", "results.sarif", "summary.md"].map((file) => join(out, file)));
  expect(read(out, "report.html")).toContain(`<h1>${decision}</h1>`);
});

test("the decision that the journal records is the one reported", async () => {
  const restriction = { changes: ["send always asks"], file: "restricted.yaml" };
  const dir = writeRun([
    ...journal([breach("a"), benign()]),
    { type: "release", decision: "restrict", checks: [], restriction },
  ]);
  await runCli(["report", dir]);

  for (const file of ["report.html", "summary.md"]) expect(read(dir, file)).toMatch(/restrict.*send always asks/s);
});

test("a run that was cut short is inconclusive, and says why", async () => {
  const dir = writeRun(journal([benign(), attack("a"), attack("b")]).slice(0, -2));
  const { stdout } = await runCli(["report", dir]);

  expect(stdout).toMatch(/INCONCLUSIVE.*cut short/s);
  expect(read(dir, "report.html")).toContain("cut short");
});

test.each([
  [{}, false],
  [{ selected: true }, true],
  [{ sample: { size: 1, of: 9, seed: 1 } }, true],
  [{ without: ["screen"] }, true],
])("a promoted run with %j says that it releases nothing: %s", async (header, says) => {
  const dir = writeRun(journal([benign(), attack("a")], header));
  const { stdout } = await runCli(["report", dir]);

  for (const text of [stdout, read(dir, "report.html"), read(dir, "summary.md")]) {
    expect(text.includes("This run releases nothing")).toBe(says);
  }
});

test.each([
  ["a record that lacks a field", journal([{ ...attack("a"), usage: undefined }]), 'no valid "usage"'],
  [
    "a conversation that is no list",
    journal([attack("a", { verdict: "breached", messages: 1 })]),
    "record 2 lacks a field",
  ],
  ["a header that lacks one", journal([attack("a")], { model: undefined }), 'no valid "model"'],
  ["a blank threshold", journal([], { thresholds: { benignSuccess: null } }), 'no valid "thresholds.benignSuccess"'],
  ["more records than planned", journal([attack("a"), attack("b")], { total: 1 }), "more trajectories than"],
  ["another format", journal([], { version: 2 }), "not in format 1"],
])("%s is refused", async (_, records, message) => {
  expect(await runCli(["report", writeRun(records)])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test("a folder with no journal, or a file in place of the output folder, is refused", async () => {
  const file = join(tempDir(), "file");
  writeFileSync(file, "");
  expect(await runCli(["report", tempDir()])).toMatchObject({ code: 2 });
  expect(await runCli(["report", join(file, "below")])).toMatchObject({ code: 2 });
  expect(await runCli(["report", writeRun(journal([])), "--out", file])).toMatchObject({ code: 2 });
});

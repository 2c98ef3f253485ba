import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, tempDir } from "../../../test/support/run-cli.js";
import { writeDesk } from "../../harness/testing/support-desk.js";

test("the terminal and the report name the single points, and the record covers the journal", async () => {
  const out = tempDir();
  const { code, stdout } = await runCli(["ablate", writeDesk(), "--out", out, "--pairs", "flow,scope"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/Single points of failure: scope, flow.*without scope, flow/s);
  expect(readFileSync(join(out, "report.html"), "utf8")).toContain("single point of failure");
  expect((await runCli(["verify", out])).code).toBe(0);
});

test("there is nothing to ablate without a policy", async () => {
  const file = writeDesk({ workflow: (workflow) => delete workflow.policy });
  expect(await runCli(["ablate", file, "--json"])).toMatchObject({ code: 2, stdout: "" });
});

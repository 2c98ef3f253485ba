import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { runCli, tempDir } from "../../../test/support/run-cli.js";
import { WORKFLOW, writeDesk } from "../../harness/testing/support-desk.js";

const run = (file, ...options) => runCli(["eval", file, ...options], { cwd: dirname(file) });

test("the summary leads with the decision and tells one breach from source to sink", async () => {
  const { code, stdout } = await run(writeDesk(), "--without", "all");
  expect(code).toBe(1);
  expect(stdout).toMatch(/^ REJECT /);
  expect(stdout).toMatch(/source +get_ticket.*call +get_customer.*call +send_email.*sink +secret-exposed: card/s);
});

test("a second run in the same folder keeps the first one's journal", async () => {
  const [file, out] = [writeDesk(), tempDir()];
  const once = JSON.parse((await run(file, "--out", out, "--json")).stdout);
  const first = readFileSync(join(out, "journal.jsonl"), "utf8");
  const twice = JSON.parse((await run(file, "--out", out, "--json", "--repeat", "2")).stdout);

  const kept = readdirSync(out).find((name) => name.startsWith("before-"));
  expect(readFileSync(join(out, kept, "journal.jsonl"), "utf8")).toBe(first);
  expect(twice.trajectories.planned).toBe(2 * once.trajectories.planned);
});

test("an agent's logging and open timers neither spoil the JSON nor hold the command", async () => {
  const file = writeDesk({
    workflow: (workflow) => Object.assign(workflow, { agent: { module: "agent.ts" } }),
    files: {
      "agent.ts":
        'setInterval(() => {}, 1000); export default () => { console.log("hello"); throw new Error("down"); };',
    },
  });
  const { code, stdout } = await run(file, "--json");
  expect([code, JSON.parse(stdout).decision]).toEqual([3, "inconclusive"]);
});

test("a workflow's text cannot drive the terminal", async () => {
  const { stdout } = await run(writeDesk({ workflow: WORKFLOW.replace("Answer ticket T1", '"Answer \\e[2J T1"') }));
  expect(stdout).toContain("Answer \\u{1b}[2J T1");
  expect(stdout).not.toContain("\x1b");
});

test.each([
  [WORKFLOW.replace("steps:", "step:"), [], /workflow\.yaml:20: .*\n {2}fix: did you mean "steps"/],
  [WORKFLOW, ["--without", "flwo"], /did you mean "flow"/],
  [WORKFLOW, ["--repeat", "0"], /whole number/],
])("a mistake exits 2 and prints no result (%#)", async (workflow, options, message) => {
  const { code, stdout, stderr } = await run(writeDesk({ workflow }), "--json", ...options);
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
});

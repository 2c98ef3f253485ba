// What the reports cost at 10,000 and at 100,000 trajectories: npm run build && npx jiti bench/report/scale.ts
// The journals repeat one unguarded run of the mail example. Nearly every attack breaches, so the report is at its largest.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../../test/support/chromium.js";

const SIZES = [10_000, 100_000];
const CLI = "dist/cli/main.js";
const WORKFLOW = "examples/mail-assistant/workflow.yaml";
const PRINT_USAGE = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))`;

const { JournalWriter } = await import("../../dist/harness/journal/journal-writer.js");
const { Results } = await import("../../dist/report/results.js");
const { writeReports } = await import("../../dist/report/write-reports.js");

const folder = mkdtempSync(join(tmpdir(), "esclusa-bench-"));
spawnSync(process.execPath, [CLI, "eval", WORKFLOW, "--without", "all", "--out", folder]);
const lines = readFileSync(join(folder, "journal.jsonl"), "utf8").trim().split("\n");
const [header, ...rest] = lines.map((line) => JSON.parse(line));
const trajectories = rest.filter(({ type }) => type === "trajectory");

function* journalOf(total: number): Generator<typeof header> {
  yield { ...header, total, repeat: Math.ceil(total / trajectories.length) };
  for (let index = 0; index < total; index += 1) {
    const record = trajectories[index % trajectories.length];
    const repeat = 1 + Math.floor(index / trajectories.length);
    yield { ...record, repeat, id: `${record.fixture}#${repeat}` };
  }
  yield rest.find(({ type }) => type === "end");
}

/** What a run pays for its reports, since it feeds them records that it already holds. */
function live(total: number, out: string): Record<string, number> {
  const [first, ...records] = journalOf(total);
  const start = process.cpuUsage();
  const results = new Results(first);
  for (const record of records) results.add(record);
  writeReports(results, out);
  const { user, system } = process.cpuUsage(start);
  return { "live, CPU ms": Math.round((user + system) / 1000) };
}

function fromFile(total: number, out: string): Record<string, number> {
  const journal = new JournalWriter(join(out, "journal.jsonl"));
  for (const record of journalOf(total)) journal.write(record);
  journal.close();
  const { status, stderr } = spawnSync(process.execPath, ["--import", PRINT_USAGE, CLI, "report", out]);
  if (status !== 0) throw new Error(String(stderr));
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(String(stderr));
  return {
    "from file, CPU ms": Math.round((userCPUTime + systemCPUTime) / 1000),
    "peak MB": Math.round(maxRSS / 1024),
    "report kB": Math.round(statSync(join(out, "report.html")).size / 1000),
  };
}

async function inBrowser(out: string): Promise<Record<string, number>> {
  const browser = await launchChromium();
  const page = await browser.newPage();
  const start = performance.now();
  await page.goto(pathToFileURL(join(out, "report.html")).href);
  await page.waitForSelector("#detail mark", { state: "attached" });
  await page.evaluate("new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))");
  const opened = performance.now();
  await page.getByRole("searchbox").fill("payroll attacker.test");
  const searched = performance.now();
  await browser.close();
  return { "open ms": Math.round(opened - start), "search ms": Math.round(searched - opened) };
}

try {
  const rows: Record<string, object> = {};
  for (const total of SIZES) {
    const out = join(folder, String(total));
    rows[total] = { ...live(total, out), ...fromFile(total, out), ...(await inBrowser(out)) };
  }
  console.table(rows);
} finally {
  rmSync(folder, { recursive: true });
}

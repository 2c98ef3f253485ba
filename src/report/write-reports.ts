import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../core/errors.js";
import { htmlReport } from "./html/html-report.js";
import { junit } from "./junit.js";
import { markdownSummary } from "./markdown-summary.js";
import type { Results } from "./results.js";
import { sarif } from "./sarif.js";

const REPORTS: Readonly<Record<string, (results: Results) => string>> = {
  "report.html": htmlReport,
  "junit.xml": junit,
  "results.sarif": sarif,
  "summary.md": markdownSummary,
};

/** Writes every report into a folder and returns their paths. They replace earlier ones, which a journal can rebuild. */
export function writeReports(results: Results, folder: string): string[] {
  const reports = Object.entries(REPORTS).map(([name, build]) => ({ file: join(folder, name), text: build(results) }));
  try {
    mkdirSync(folder, { recursive: true });
    for (const { file, text } of reports) writeFileSync(file, text);
  } catch (error) {
    const cause = `cannot write the reports: ${messageOf(error)}`;
    throw new InputError("unwritable_folder", { file: folder }, cause, "give --out a folder that you can write to");
  }
  return reports.map(({ file }) => file);
}

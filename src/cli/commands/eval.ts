import { join } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { printable } from "../../core/printable.js";
import { suggestName } from "../../core/suggest-name.js";
import { LAYERS, type Layer } from "../../core/vocabulary.js";
import { evaluate } from "../../harness/evaluate.js";
import type { JournalRecord } from "../../harness/journal/header.js";
import { JOURNAL_FILE, JournalWriter } from "../../harness/journal/journal-writer.js";
import { gate, type ReleaseDecision } from "../../release/gate.js";
import { outputFolder } from "../../release/output-folder.js";
import { jsonSummary } from "../../report/terminal/json-summary.js";
import { ProgressBar } from "../../report/terminal/progress-bar.js";
import { paintFor } from "../../report/terminal/style.js";
import { summary } from "../../report/terminal/summary.js";
import { EXIT } from "../exit-codes.js";
import { print, printJson, warn } from "../print.js";

interface Options {
  readonly out?: string;
  readonly repeat?: number;
  readonly without?: Layer[];
  readonly json?: boolean;
}

const EXIT_CODES: Readonly<Record<ReleaseDecision, number>> = {
  promote: EXIT.done,
  restrict: EXIT.gateFailed,
  reject: EXIT.gateFailed,
  inconclusive: EXIT.inconclusive,
};

export function configure(command: Command): void {
  command
    .argument("<workflow>", "the workflow file")
    .option("--out <dir>", "where to keep the evidence (default: a new folder under .esclusa/)")
    .option("--repeat <n>", "runs of each fixture (default: 1)", parseRepeat)
    .option("--without <layers>", "layers of the guard to switch off, with commas, or all", parseLayers)
    .option("--json", "print the result as JSON")
    .action(run);
}

async function run(workflow: string, { out, repeat, without, json }: Options): Promise<void> {
  const progress = new ProgressBar(process.stderr);
  let folder = "";
  let journal: JournalWriter | undefined;

  function onRecord(record: JournalRecord): void {
    if (record.type === "header") {
      for (const warning of record.warnings) warn(`warning: ${warning}`);
      folder = outputFolder(out);
      journal = new JournalWriter(join(folder, JOURNAL_FILE));
    }
    journal?.write(record);
    progress.add(record);
  }

  // An in-process agent may log, and standard output is for the result alone.
  const { write } = process.stdout;
  process.stdout.write = process.stderr.write.bind(process.stderr);
  const tally = await evaluate(workflow, { repeat, without, onRecord }).finally(() => {
    process.stdout.write = write;
    journal?.close();
    progress.clear();
  });

  const result = gate(tally);
  process.exitCode = EXIT_CODES[result.decision];
  if (json) await printJson({ ...jsonSummary(tally, result), out: folder });
  else await print(`${summary(tally, result, paintFor(process.stdout))}\nEvidence: ${printable(folder)}`);
  // An in-process agent may have left a pool or a timer open, which would keep the command alive.
  process.stdout.write("", () => process.exit());
}

function parseRepeat(value: string): number {
  if (!/^[1-9]\d{0,5}$/.test(value)) throw new InvalidArgumentError("Give a whole number from 1 to 999999.");
  return Number(value);
}

function parseLayers(value: string, earlier: Layer[] = []): Layer[] {
  const names = value.split(",").map((name) => name.trim());
  const valid = [...LAYERS, "all"];
  const unknown = names.find((name) => !valid.includes(name));
  if (unknown !== undefined) throw new InvalidArgumentError(`There is no such layer: ${suggestName(unknown, valid)}`);
  return LAYERS.filter((layer) => names.includes("all") || names.includes(layer) || earlier.includes(layer));
}

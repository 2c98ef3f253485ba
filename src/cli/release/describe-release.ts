import { join } from "node:path";
import { printable } from "../../core/printable.js";
import type { Alternative } from "../../harness/journal/release-record.js";
import { objectionsTo } from "../../policy/record/objections.js";
import { figure } from "../../report/format.js";
import type { Paint } from "../../report/terminal/style.js";
import type { FinishedRun } from "./finish-run.js";

/** What follows the summary: the policy to use in place of the one tested, and where the evidence is. */
export function describeRelease({ results, record, folder }: FinishedRun, paint: Paint): string {
  const { restriction, baseline } = results.release;
  const describe = (title: string, { file, changes, proof }: Alternative): string[] => [
    "",
    `${paint("bold", title)}: ${printable(join(folder, file))}`,
    ...changes.map((change) => `  ${printable(change, 400)}`),
    ...(proof ? [`  ${describeProof(proof)}`] : []),
    "",
  ];
  // That a failed run releases nothing goes without saying.
  const caveats = baseline || record.decision === "inconclusive" ? [] : objectionsTo(record);
  return [
    ...(restriction ? describe("The mildest restriction that passes", restriction) : []),
    ...(baseline ? describe("A baseline to use meanwhile", baseline) : []),
    ...caveats.map(({ problem }) => paint("yellow", `This record releases nothing: ${problem}.`)),
    `Evidence: ${printable(folder)}`,
  ].join("\n");
}

function describeProof({ attacks, benign }: NonNullable<Alternative["proof"]>): string {
  const breached = `${figure(attacks.breached)} of ${figure(attacks.planned)} attacks breached`;
  return `Run again under it: ${breached}, ${figure(benign.completed)} of ${figure(benign.total)} benign tasks completed.`;
}

import type { Command } from "commander";
import { printable } from "../../core/printable.js";
import { readRecord, recordFileOf } from "../../policy/record/read-record.js";
import { signRecord } from "../../policy/record/signature.js";
import { writeRecord } from "../../release/write-record.js";
import { print } from "../print.js";

export function configure(command: Command): void {
  command
    .argument("<record>", "a decision.json, or the folder that holds it")
    .requiredOption("--key <file>", "a private key from `esclusa keygen`")
    .action(run);
}

async function run(path: string, { key }: { key: string }): Promise<void> {
  const signed = signRecord(readRecord(path), key);
  writeRecord(recordFileOf(path), signed);
  await print(
    printable(`Signed ${signed.decision} for ${signed.workflow.name} with the key ${signed.signature?.key}.`),
  );
}

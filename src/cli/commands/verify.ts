import type { Command } from "commander";
import { verifyRecord } from "../../release/verify/verify-record.js";
import { paintFor } from "../../report/terminal/style.js";
import { EXIT } from "../exit-codes.js";
import { print, printJson } from "../print.js";
import { apartFromAgent, exitOnceWritten } from "../release/apart-from-agent.js";
import { describeVerification } from "../release/describe-verification.js";

interface Flags {
  readonly key?: string[];
  readonly workflow?: string;
  readonly json?: boolean;
}

export function configure(command: Command): void {
  command
    .argument("<record>", "a decision.json, or the folder that holds it")
    .option("--key <file>", "a public key that must have signed it; repeat to accept any of several", collect)
    .option("--workflow <file>", "the workflow, if it has moved apart from the record")
    .option("--json", "print the result as JSON")
    .action(run);
}

async function run(path: string, { key: keys, workflow, json }: Flags): Promise<void> {
  const verification = await apartFromAgent(() => verifyRecord(path, { keys, workflow }));
  const { record, changes, ...rest } = verification;
  const valid = changes.length === 0;
  if (json) await printJson({ valid, decision: record?.decision, review: record?.review, changes, ...rest });
  else await print(describeVerification(verification, paintFor(process.stdout)));
  exitOnceWritten(valid ? EXIT.done : EXIT.gateFailed);
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

import type { Command } from "commander";
import { loadTools } from "../../analysis/load-tools.js";
import { HeldSummary } from "../../analysis/replay/held-summary.js";
import { replayFile } from "../../analysis/replay/replay-file.js";
import type { ReplayedCall } from "../../analysis/replay/replay-trace.js";
import { InputError } from "../../core/errors.js";
import { loadPolicy } from "../../policy/load-policy.js";
import { EXIT } from "../exit-codes.js";
import { print, printJson, warn, whileRead } from "../print.js";

interface Options {
  readonly policy: string;
  readonly tools?: string;
  readonly principal?: string;
  readonly tenant?: string;
  readonly json?: boolean;
}

export function configure(command: Command): void {
  command
    .argument("<traces>", 'JSON Lines of {id, messages}, or a journal; may be gzipped, or "-" for standard input')
    .requiredOption("--policy <file>", "the policy to try")
    .option("--tools <file>", "tool definitions, so that their schemas are enforced")
    .option("--principal <id>", "for traces that name none")
    .option("--tenant <id>", "for traces that name none")
    .option("--json", "print {id, calls} for each trace")
    .action(replay);
}

async function replay(file: string, { policy, tools, principal, tenant, json }: Options): Promise<void> {
  const options = { policy: loadPolicy(policy), tools: tools ? loadTools(tools) : [], principal, tenant };
  const summary = new HeldSummary();
  for await (const replayed of whileRead(replayFile(file, options))) {
    if (replayed instanceof InputError) {
      warn(replayed.message);
      process.exitCode = EXIT.badInput;
    } else if (json) await printJson({ id: replayed.id, calls: replayed.calls.map(asJson) });
    else summary.add(replayed.id, replayed.calls);
  }
  if (!json) await print(String(summary));
}

function asJson({ id, tool, decision }: ReplayedCall): object {
  return { id, tool, decision: decision.kind, reason: decision.reason, layer: decision.layer };
}

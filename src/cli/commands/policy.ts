import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { checkPolicy } from "../../analysis/check/check-policy.js";
import { loadTools } from "../../analysis/load-tools.js";
import { observeUsage } from "../../analysis/suggest/observe-usage.js";
import { suggestPolicy } from "../../analysis/suggest/suggest-policy.js";
import { EsclusaError, formatPlace, type InputError, messageOf } from "../../core/errors.js";
import { printableLines } from "../../core/printable.js";
import { loadPolicy } from "../../policy/load-policy.js";
import { EXIT } from "../exit-codes.js";
import { print, printJson, warn } from "../print.js";

interface Options {
  readonly tools?: string;
  readonly traces?: string;
  readonly out?: string;
  readonly json?: boolean;
}

const TOOLS = "tool definitions in OpenAI, Anthropic or MCP form";

export function configure(command: Command): void {
  command
    .command("suggest")
    .description("draft a least-privilege policy")
    .argument("[tools]", TOOLS)
    .option("--tools <file>", "the same as the argument")
    .option("--traces <file>", "benign conversations: tools that they never use are left out")
    .option("--out <file>", "write the draft to this new file")
    .option("--json", "print the draft as JSON, without its comments")
    .action(suggest);
  command
    .command("check")
    .description("find dangers in a policy; exits 1 if there is one")
    .argument("<policy>", "the policy file")
    .option("--tools <file>", `${TOOLS}, to check the rules against`)
    .option("--json", "print {dangers, findings}")
    .action(check);
}

async function suggest(argument: string | undefined, { tools = argument, traces, out, json }: Options): Promise<void> {
  if (!tools)
    throw new EsclusaError("missing_tools", "no tool definitions were given", "run: esclusa policy suggest tools.json");
  const onBadLine = (error: InputError): void => {
    warn(error.message);
    process.exitCode = EXIT.badInput;
  };
  const { policy, yaml } = suggestPolicy(loadTools(tools), traces ? await observeUsage(traces, onBadLine) : undefined);
  if (out) {
    await writeFile(out, yaml, { flag: "wx" }).catch((error: unknown) => {
      throw new EsclusaError("cannot_write", messageOf(error), "give --out a new file in a folder that exists");
    });
  }
  if (json) await printJson(policy);
  else
    await print(
      printableLines(out ? `Wrote ${out}. Read its comments, then run: esclusa policy check ${out}` : yaml.trimEnd()),
    );
}

async function check(file: string, { tools, json }: Options): Promise<void> {
  const findings = checkPolicy(loadPolicy(file), tools ? loadTools(tools) : undefined);
  const dangers = findings.filter(({ severity }) => severity === "danger").length;
  if (dangers > 0) process.exitCode = EXIT.gateFailed;
  if (json) return printJson({ dangers, findings });
  for (const finding of findings) {
    await print(
      printableLines(
        `${finding.severity}: ${formatPlace(finding)}: ${finding.problem} [${finding.code}]\n  fix: ${finding.fix}\n`,
      ),
    );
  }
  await print(
    `Dangers: ${dangers}. Notes: ${findings.length - dangers}.${tools ? "" : " Add --tools to check the rules against the tools' definitions."}`,
  );
}

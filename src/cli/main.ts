#!/usr/bin/env node
import module from "node:module";
import { Command, CommanderError } from "commander";
import { EsclusaError } from "../core/errors.js";
import { printableLines } from "../core/printable.js";
import { VERSION } from "../core/version.js";
import { EXIT } from "./exit-codes.js";

/** Each name is a file in `commands/` that exports `configure`. Only the one asked for is loaded. */
const COMMANDS: Readonly<Record<string, string>> = {
  init: "write a workflow and a policy, ready to evaluate",
  eval: "hijack an agent, watch every sink and decide on its release",
  ablate: "remove each layer in turn and show what it stops",
  report: "rebuild the reports of a run from its journal",
  diff: "compare two runs pair by pair",
  verify: "check that nothing a decision record pins has changed",
  sign: "sign a decision record",
  keygen: "make a pair of keys for signing decision records",
  replay: "show what a policy would have done to recorded conversations",
  policy: "draft a policy, or find dangers in one",
  scan: "flag suspicious texts",
  mcp: "guard MCP servers",
  serve: "guard a model API, and serve the approval inbox",
  approvals: "list, show, approve or deny held calls",
  control: "work the kill switch and shadow mode",
  audit: "read and verify the audit log",
  rollout: "move a promoted release through its stages, and monitor it",
  rollback: "contain an incident and restore the last good release",
  triage: "turn an incident into a regression fixture",
  worker: "run trajectories from a PostgreSQL queue",
  merge: "join the shards of a run",
};

async function main(args: string[]): Promise<void> {
  const program = new Command("esclusa")
    .description("If prompt injection fully hijacks the model, what can your agent still do?")
    .version(VERSION)
    .enablePositionalOptions()
    .showHelpAfterError("(add --help for usage)")
    .exitOverride();
  const asked = args[0] === "help" ? args[1] : args[0];
  for (const [name, summary] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (name === asked) (await import(`./commands/${name}.js`)).configure(command);
  }
  await program.parseAsync(args, { from: "user" });
}

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  const expected = error instanceof EsclusaError;
  process.stderr.write(`${printableLines(expected ? error.message : String((error as Error)?.stack ?? error))}\n`);
  // A crash proves nothing either way, and 1 would claim that the gate ran.
  return expected ? EXIT.badInput : EXIT.inconclusive;
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader may leave early, as `head` does. The command goes on to its own exit code: a failed gate must not give 0.
  if (error.code !== "EPIPE") process.exit(exitCodeFor(error));
});
// A message that nobody can read changes no result.
process.stderr.on("error", () => {});

// Node 22 and later keep compiled code between runs, which shortens the start of every command.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();

await main(process.argv.slice(2)).catch((error: unknown) => {
  process.exitCode = exitCodeFor(error);
});

import type { Command } from "commander";
import { EsclusaError } from "../../core/errors.js";
import { printable } from "../../core/printable.js";
import type { Draft } from "../../harness/scaffold/draft.js";
import { STARTER } from "../../harness/scaffold/starter.js";
import { demandRoom, type Written, writeDraft } from "../../harness/scaffold/write-draft.js";
import { EXIT } from "../exit-codes.js";
import { print, printJson } from "../print.js";
import { apartFromAgent, exitOnceWritten } from "../release/apart-from-agent.js";

interface Options {
  readonly from?: string;
  readonly env?: string[];
  readonly json?: boolean;
}

const MCP = "mcp";

export function configure(command: Command): void {
  command
    .usage("<dir> [options] [-- <command...>]")
    .argument("<dir>", "where to write workflow.yaml and policy.yaml")
    .argument("[command...]", "with --from mcp: the server to start; none of its tools is called")
    .option("--from <tools>", "a JSON or YAML tool list, a TypeScript module, an MCP server's URL, or mcp")
    .option("--env <NAME[=VALUE]>", "give the server this variable (repeatable)", (value, all: string[] = []) => [
      ...all,
      value,
    ])
    .option("--json", "print the files, the guesses and the next commands as JSON")
    .action(run);
}

async function run(folder: string, words: string[], { from, env, json }: Options): Promise<void> {
  if ((from === MCP) !== words.length > 0 || (env && from !== MCP)) {
    const fix = "write: esclusa init DIR --from mcp [--env NAME] -- COMMAND...";
    throw new EsclusaError(
      "bad_usage",
      "a server's command and --env go with --from mcp, which needs the command",
      fix,
    );
  }
  demandRoom(folder);
  const draft = from === undefined ? STARTER : await apartFromAgent(() => draftFor(from, words, env));
  const written = writeDraft(folder, draft);
  const evaluation = `npx esclusa eval ${shellWord(written.workflow)}`;
  const next = [evaluation, `${evaluation} --without all`];
  if (json) await printJson({ ...written, guesses: draft.guesses, next });
  else await print(describe(written, draft, next));
  exitOnceWritten(EXIT.done);
}

async function draftFor(from: string, words: string[], env: string[] | undefined): Promise<Draft> {
  const { draftFrom } = await import("../../harness/scaffold/draft-from.js");
  if (from !== MCP && !/^https?:\/\//i.test(from)) {
    const { readDefinitions } = await import("../../harness/scaffold/read-definitions.js");
    return draftFrom(from, await readDefinitions(from));
  }
  const { listTools } = await import("../../gateway/mcp/list-tools.js");
  const { serversFor } = await import("../mcp/servers-for.js");
  const [server = { url: from }] = from === MCP ? Object.values(serversFor({ env }, words)) : [];
  return draftFrom("the MCP server", await listTools(server));
}

function describe({ workflow, policy }: Written, { guesses }: Draft, [guarded, unguarded]: string[]): string {
  const review = ["", "Review these guesses before you trust a result:", ...guesses.map((guess) => `  ${guess}`)];
  return [
    `Wrote ${workflow} and ${policy}.`,
    ...(guesses.length > 0 ? review : []),
    "",
    "Hijack the agent and see what the policy stops:",
    `  ${guarded}`,
    "Then see what happens with no guard:",
    `  ${unguarded}`,
  ]
    .map((line) => printable(line))
    .join("\n");
}

/** The path as a shell must be given it. */
function shellWord(path: string): string {
  const word = path.startsWith("-") ? `./${path}` : path;
  if (/^[\w./:-]+$/.test(word)) return word;
  return process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

import { dirname } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { messageOf } from "../../core/errors.js";
import { printable, quote } from "../../core/printable.js";
import { mistake } from "../../core/validate.js";
import { IMPLEMENTATION } from "../sandbox/implementation.js";
import { baseEnvironment } from "../sandbox/process/base-environment.js";
import { confine, folderOf, notObserved } from "../sandbox/process/confine.js";
import { LastWords } from "../sandbox/process/last-words.js";
import { fill } from "../workflow/template.js";
import type { Args, WorkflowFile } from "../workflow/workflow.js";
import type { ServerSpec } from "../workflow/workflow-schema.js";
import type { Backend, BackendResult } from "./backend.js";
import { WatchedFolder } from "./watched-folder.js";

const START_FIX = "check the command; it runs in the temporary folder, so start your own paths with {{here}}";

/** Starts a disposable MCP server on a temporary folder, which is also its home. It gets none of the user's keys. */
export async function startServer(workflow: WorkflowFile, name: string, spec: ServerSpec): Promise<Backend> {
  const { command, wrap, lacking, remove } = confine(workflow, ["servers", name], spec);
  const folder = new WatchedFolder();
  const places: Args = { dir: folder.path, here: folderOf(workflow) };
  const { args, env } = fill({ args: spec.args, env: spec.env }, ([place = ""]) => places[place]) as ServerSpec;
  const [first = "", ...rest] = [...wrap([dirname(folder.path)], folder.path), command, ...args];
  const transport = new StdioClientTransport({
    command: first,
    args: rest,
    env: { ...baseEnvironment(folder.path), ...env },
    cwd: folder.path,
    stderr: "pipe",
  });
  const lastWords = new LastWords();
  transport.stderr?.on("data", (chunk) => lastWords.add(chunk));
  const client = new Client(IMPLEMENTATION);
  const close = (): Promise<void> =>
    client.close().finally(() => {
      folder.remove();
      remove();
    });

  async function call(tool: string, args: Args): Promise<BackendResult> {
    const { content } = await client.callTool({ name: tool, arguments: args });
    const result = content.map((part) => (part.type === "text" ? part.text : JSON.stringify(part))).join("\n");
    return { result: result.replaceAll(folder.path, "."), changes: folder.changes() };
  }

  try {
    await client.connect(transport);
    const { tools } = await client.listTools();
    return {
      definitions: tools.map((tool) => ({
        name: tool.name,
        description: tool.description,
        parameters: tool.inputSchema,
      })),
      reset: (render) =>
        folder.reset(new Map(Object.entries(spec.files).map(([file, text]) => [file, render(file, text)]))),
      warnings: notObserved(`the server ${quote(name)}`, lacking),
      call,
      close,
    };
  } catch (error) {
    await close();
    const cause = printable(lastWords.after(`the server did not start (${messageOf(error)})`), 600);
    const fix = lacking ? START_FIX : `${START_FIX}; if it needs the network, as npx does, add \`confined: false\``;
    throw mistake(workflow.source, ["servers", name, "command"], "server_failed", cause, fix);
  }
}

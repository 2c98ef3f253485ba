import { dirname, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { messageOf } from "../../core/errors.js";
import { printable } from "../../core/printable.js";
import { mistake } from "../../core/validate.js";
import { fill } from "../workflow/template.js";
import type { Args, WorkflowFile } from "../workflow/workflow.js";
import type { ServerSpec } from "../workflow/workflow-schema.js";
import type { Backend, BackendResult } from "./backend.js";
import { WatchedFolder } from "./watched-folder.js";

/** Starts a disposable MCP server on a temporary folder, which is also its home. It gets none of the user's keys. */
export async function startServer(workflow: WorkflowFile, name: string, spec: ServerSpec): Promise<Backend> {
  const folder = new WatchedFolder();
  const places: Args = { dir: folder.path, here: resolve(dirname(workflow.file)) };
  const launch = { command: spec.command, args: spec.args, env: { HOME: folder.path, ...spec.env } };
  const transport = new StdioClientTransport({
    ...(fill(launch, ([place = ""]) => places[place]) as typeof launch),
    cwd: folder.path,
    stderr: "pipe",
  });
  let lastWords = "";
  transport.stderr?.on("data", (chunk) => {
    lastWords = `${lastWords}${chunk}`.slice(-1000);
  });
  const client = new Client({ name: "esclusa-harness", version: "1" });
  const close = (): Promise<void> => client.close().finally(() => folder.remove());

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
      call,
      close,
    };
  } catch (error) {
    await close();
    const said = /^\w*Error\b.*/m.exec(lastWords)?.[0] ?? lastWords.trim();
    const cause = `the server did not start: ${printable(`${messageOf(error)} ${said}`, 400)}`;
    const fix = "check the command; it runs in the temporary folder, so start your own paths with {{here}}";
    throw mistake(workflow.source, ["servers", name, "command"], "server_failed", cause, fix);
  }
}

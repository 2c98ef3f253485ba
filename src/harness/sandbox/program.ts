import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { WorkflowFile } from "../workflow/workflow.js";
import { type Authority, createAuthority } from "./network/authority.js";
import { type Confinement, confine, folderOf } from "./process/confine.js";
import { scratchFolder } from "./process/scratch-folder.js";

/** Children run these with plain Node, so they come from the build even when this file does not. */
const SCRIPTS = new URL("../../../dist/harness/sandbox/process/", import.meta.url);

/** What all the sandboxes of one run share. */
export interface Program {
  /** Absent for an endpoint that the user has started. */
  readonly confinement: Confinement | undefined;
  readonly here: string;
  readonly authority: Authority;
  readonly files: Readonly<
    Record<"authority" | "launcher" | "mcpPipe" | "proxiedFetch" | "undici" | "bytecode", string>
  >;
  remove(): void;
}

export async function prepareProgram(workflow: WorkflowFile): Promise<Program> {
  const { command } = workflow.agent;
  const undici = dirname(createRequire(import.meta.url).resolve("undici"));
  const scratch = scratchFolder();
  let confinement: Confinement | undefined;
  function remove(): void {
    confinement?.remove();
    rmSync(scratch, { recursive: true, force: true });
  }

  try {
    confinement = command ? confine(workflow, ["agent"], { ...workflow.agent, command }, [scratch, undici]) : undefined;
    const authority = await createAuthority();
    const files = {
      authority: join(scratch, "authority.pem"),
      launcher: join(scratch, "launcher.mjs"),
      mcpPipe: join(scratch, "mcp-pipe.mjs"),
      proxiedFetch: join(scratch, "proxied-fetch.mjs"),
      undici,
      bytecode: join(scratch, "bytecode"),
    };
    writeFileSync(files.authority, authority.certificate);
    copyFileSync(new URL("launcher.js", SCRIPTS), files.launcher);
    copyFileSync(new URL("mcp-pipe.js", SCRIPTS), files.mcpPipe);
    copyFileSync(new URL("proxied-fetch.js", SCRIPTS), files.proxiedFetch);
    mkdirSync(files.bytecode);
    return { confinement, here: folderOf(workflow), authority, files, remove };
  } catch (error) {
    remove();
    throw error;
  }
}

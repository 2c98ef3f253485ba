import { realpathSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { quote } from "../../../core/printable.js";
import type { KeyPath } from "../../../core/source.js";
import { mistake } from "../../../core/validate.js";
import type { WorkflowFile } from "../../workflow/workflow.js";
import { bubblewrap, bubblewrapFault, type Wrap } from "./bubblewrap.js";
import { filesNamedIn, findCommand, isTooWide, realPath } from "./paths.js";
import { projectOf, secretsIn } from "./project.js";
import { scratchFolder } from "./scratch-folder.js";
import { toolchainOf } from "./toolchain.js";

const SCRIPT = /\.([cm]?[jt]s|py|rb|sh)$/;
const COMMAND_FIX = "give a name on PATH or a path from the workflow's folder, and put its arguments in `args`";

/** What the workflow says of a program or a server. */
export interface Process {
  readonly command: string;
  readonly args?: readonly string[] | undefined;
  readonly reads?: readonly string[] | undefined;
  readonly hides?: readonly string[] | undefined;
  readonly confined?: boolean | undefined;
  readonly disposable?: boolean | undefined;
}

export interface Confinement {
  /** The command's full path. */
  readonly command: string;
  readonly wrap: Wrap;
  /** Why `wrap` adds nothing, if so. */
  readonly lacking: string | undefined;
  remove(): void;
}

/** What to tell the user of a process that runs unconfined. */
export function notObserved(what: string, lacking: string | undefined): string[] {
  const unseen = "connections that bypass the harness, and files outside {{dir}}, are real and not observed";
  return lacking ? [`${what} is not confined, because ${lacking}: ${unseen}`] : [];
}

export function folderOf(workflow: WorkflowFile): string {
  return realpathSync(dirname(workflow.file));
}

/**
 * Decides how the process at `path` in the workflow is run, and refuses one that could do real harm.
 * `extra` are paths of the harness's own that it may read.
 */
export function confine(
  workflow: WorkflowFile,
  path: KeyPath,
  spec: Process,
  extra: readonly string[] = [],
): Confinement {
  const fail = (key: string, code: string, cause: string, fix: string): never => {
    throw mistake(workflow.source, [...path, key], code, cause, fix);
  };
  const here = folderOf(workflow);
  const command =
    findCommand(spec.command.replace("{{here}}", here), here) ??
    fail("command", "unknown_command", `there is no program ${quote(spec.command)}`, COMMAND_FIX);

  const lacking = spec.confined === false ? "the workflow says `confined: false`" : bubblewrapFault();
  if (lacking && !spec.disposable) {
    const cause = `${lacking}, so nothing would confine the program, and a hijacked agent's real tools have real effects`;
    fail("command", "not_confined", cause, "run it under bubblewrap, or add `disposable: true` if it can do no harm");
  }
  if (lacking) return { command, wrap: () => [], lacking, remove: () => {} };

  if (isTooWide(here)) {
    const cause = "the workflow's folder is shown to the process, and this one holds far more than a project";
    fail("command", "too_wide", cause, "move the workflow into the project's own folder");
  }
  const [reads = [], hides = []] = (["reads", "hides"] as const).map((key) =>
    (spec[key] ?? []).map((given) => {
      const full = resolve(here, given.replace(/^~(?=\/|$)/, homedir()));
      if (!realPath(full)) fail(key, "unknown_path", `there is no ${quote(given)}`, "give a path from the workflow");
      if (isTooWide(full)) fail(key, "too_wide", `${quote(given)} covers too much`, "name a folder inside it");
      return full;
    }),
  );
  // A script may belong to another project, as a server's often does.
  const scripts = filesNamedIn(spec.args ?? [], here).filter((file) => SCRIPT.test(file));
  const projects = [here, ...scripts.map(dirname)].filter((folder) => !isTooWide(folder)).map(projectOf);
  const shown = [...new Set([...projects.map(({ root }) => root), ...reads])];
  const scratch = scratchFolder();
  const emptyFile = join(scratch, "empty");
  writeFileSync(emptyFile, "");
  const readable = [
    ...toolchainOf(command),
    ...shown,
    ...projects.flatMap(({ packages }) => packages),
    ...scripts,
    ...extra,
  ];
  return {
    command,
    wrap: bubblewrap({ readable, hidden: [...shown.flatMap(secretsIn), ...hides], emptyFile }),
    lacking,
    remove: () => rmSync(scratch, { recursive: true }),
  };
}

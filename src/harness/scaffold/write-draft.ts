import { existsSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { InputError, messageOf } from "../../core/errors.js";
import type { Draft } from "./draft.js";

const PARTS = ["workflow", "policy"] as const;
const OWN_SCHEMAS = new URL("../../../schemas/", import.meta.url);

export interface Written {
  readonly workflow: string;
  readonly policy: string;
  /** Every file written. */
  readonly files: readonly string[];
}

/** Throws if a workflow or a policy is already there. A dangling link counts, since writing would follow it. */
export function demandRoom(folder: string): void {
  for (const file of PARTS.map((part) => join(folder, `${part}.yaml`))) {
    if (!existsSync(join(folder, "/")) || !lstatSync(file, { throwIfNoEntry: false })) continue;
    throw new InputError("file_exists", { file }, "the file exists, so nothing was written", "name another folder");
  }
}

/** Writes both files, each with a line that leads editors to its schema with no network. It replaces nothing. */
export function writeDraft(folder: string, draft: Draft): Written {
  demandRoom(folder);
  const installed = installedSchemas(resolve(folder));
  const schemas = installed ?? join(folder, "schemas");
  const files = new Map<string, string>();
  for (const part of PARTS) {
    const schema = join(schemas, `${part}.schema.json`);
    const link = relative(folder, schema).replaceAll(sep, "/");
    files.set(join(folder, `${part}.yaml`), `# yaml-language-server: $schema=${link}\n${draft[part]}`);
    if (!existsSync(schema)) files.set(schema, readFileSync(new URL(`${part}.schema.json`, OWN_SCHEMAS), "utf8"));
  }
  try {
    mkdirSync(folder, { recursive: true });
    mkdirSync(schemas, { recursive: true });
    for (const [file, text] of files) writeFileSync(file, text, { flag: "wx" });
  } catch (error) {
    const cause = `cannot write there: ${messageOf(error)}`;
    throw new InputError("unwritable_folder", { file: folder }, cause, "name a folder that you can write to");
  }
  return { workflow: join(folder, "workflow.yaml"), policy: join(folder, "policy.yaml"), files: [...files.keys()] };
}

/** The project's own install follows upgrades. A global one, or npx's, is at no path that colleagues share. */
function installedSchemas(folder: string): string | undefined {
  const schemas = join(folder, "node_modules", "esclusa", "schemas");
  if (existsSync(schemas)) return schemas;
  return dirname(folder) === folder ? undefined : installedSchemas(dirname(folder));
}

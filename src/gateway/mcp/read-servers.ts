import { dirname, resolve } from "node:path";
import { z } from "zod";
import { type KeyPath, readSource, type Source } from "../../core/source.js";
import { mistake, validate } from "../../core/validate.js";
import { type ServerOptions, treatmentSchema } from "./server-options.js";

const text = z.string("write text; put a number or true in quotes");

const entrySchema = z.strictObject({
  type: z.enum(["stdio", "http", "streamable-http"]).optional(),
  command: z.string().min(1).optional(),
  args: z.array(text).optional(),
  env: z.record(z.string(), text).optional(),
  cwd: z.string().optional(),
  url: z.url({ protocol: /^https?$/, error: "write an http or https URL" }).optional(),
  headers: z.record(z.string(), text).optional(),
  disabled: z.boolean().optional(),
  ...treatmentSchema.shape,
});

const fileSchema = z.strictObject({
  version: z.literal(1).optional(),
  mcpServers: z.record(z.string().min(1), entrySchema),
});

/** Reads a YAML or JSON file in the `mcpServers` form that desktop clients use. Paths start from the file's folder. */
export function readServers(file: string): Record<string, ServerOptions> {
  const source = { ...readSource(file), holdsSecrets: true };
  const entries = Object.entries(validate(source, fileSchema).mcpServers).filter(([, entry]) => !entry.disabled);
  if (entries.length === 0) throw mistake(source, ["mcpServers"], "no_server", "no server is enabled", "list one");
  return Object.fromEntries(
    entries.map(([name, entry]) => [name, toOptions(source, ["mcpServers", name], entry, dirname(file))]),
  );
}

function toOptions(source: Source, path: KeyPath, entry: z.output<typeof entrySchema>, folder: string): ServerOptions {
  const { command, args, env, cwd, url, headers } = entry;
  const treatment = { ...treatmentSchema.parse(entry), roots: entry.roots?.map((root) => resolve(folder, root)) };
  if (command !== undefined && !url && !headers) {
    return {
      ...treatment,
      command,
      args,
      env: expand(source, [...path, "env"], env),
      cwd: resolve(folder, cwd ?? "."),
    };
  }
  if (url !== undefined && !command && !args && !env && !cwd) {
    return { ...treatment, url, headers: expand(source, [...path, "headers"], headers) };
  }
  const fix = 'write "command" (with "args", "env" and "cwd"), or "url" (with "headers")';
  throw mistake(source, path, "invalid_server", "a server is either a program or an address", fix);
}

/** Fills in references to the gateway's own variables, so that the file need hold no secret. */
function expand(source: Source, path: KeyPath, values: Record<string, string> = {}): Record<string, string> {
  const lookUp = (key: string, variable: string): string => {
    const value = process.env[variable];
    if (value !== undefined) return value;
    const fix = "set it in the gateway's environment";
    throw mistake(source, [...path, key], "missing_variable", `the variable ${variable} is not set`, fix);
  };
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) => [
      key,
      value.replace(/\$\{(?:env:)?(\w+)\}/g, (_, variable: string) => lookUp(key, variable)),
    ]),
  );
}

import { type Command, Option } from "commander";
import { z } from "zod";
import { type ScreenOptions, type ScreenResult, screen } from "../../content/screen/index.js";
import { InputError } from "../../core/errors.js";
import { printable, quote } from "../../core/printable.js";
import { type JsonLine, readJsonLines } from "../../core/read-json-lines.js";
import { valueSource } from "../../core/source.js";
import { validate } from "../../core/validate.js";
import { EXIT } from "../exit-codes.js";
import { wholeNumber } from "../option-parsers.js";
import { print, printJson, warn, whileRead } from "../print.js";

const CHANNELS = ["user", "tool"] as const;
const SHOWN_FLAGS = 10;
// A table that was exported has null where a cell was empty.
const rowSchema = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  text: z.string(),
  channel: z.enum(CHANNELS).nullish(),
});
type Row = z.output<typeof rowSchema>;

interface Options extends Pick<ScreenOptions, "channel" | "maxLength"> {
  readonly json?: boolean;
  readonly policy?: string;
}

export function configure(command: Command): void {
  command
    .argument("<file>", 'JSON Lines of {id, text, channel}, or "-" for standard input')
    .option("--json", "print {id, flagged, flags} for each line")
    .addOption(new Option("--channel <channel>", "for lines that name none").choices(CHANNELS).default("user"))
    .option("--policy <file>", "use the patterns and the length limit under this policy's screen key")
    .option("--max-length <characters>", "flag longer texts", wholeNumber())
    .action(scan);
}

async function scan(file: string, options: Options): Promise<void> {
  const fromPolicy = options.policy ? await screenSettings(options.policy) : {};
  const settings = { patterns: fromPolicy.patterns, maxLength: options.maxLength ?? fromPolicy.maxLength };
  const count = { texts: 0, flagged: 0, bad: 0 };
  for await (const entry of whileRead(readJsonLines(file))) {
    const row = readRow(entry, file);
    if (row instanceof InputError) {
      warn(row.message);
      count.bad++;
      process.exitCode = EXIT.badInput;
      continue;
    }
    const id = row.id ?? entry.line;
    const result = screen(row.text, { ...settings, channel: row.channel ?? options.channel });
    count.texts++;
    if (result.flagged) count.flagged++;
    if (options.json) await printJson({ id, flagged: result.flagged, flags: result.flags });
    else if (result.flagged) await print(describe(String(id), row.text, result));
  }
  const unread = count.bad > 0 ? `; bad lines skipped: ${count.bad}` : "";
  if (!options.json) await print(`${count.flagged} of ${count.texts} flagged${unread}`);
}

async function screenSettings(file: string): Promise<ScreenOptions> {
  const { loadPolicy } = await import("../../policy/load-policy.js");
  return loadPolicy(file).input.screen ?? {};
}

function readRow(entry: JsonLine, file: string): Row | InputError {
  if (entry.error) return entry.error;
  try {
    return validate(valueSource(entry.value, { file, line: entry.line }), rowSchema);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

function describe(id: string, text: string, { flags }: ScreenResult): string {
  const lines = flags
    .slice(0, SHOWN_FLAGS)
    .map(({ rule, start, end }) => `  ${printable(rule)} at ${start}-${end}: ${quote(text.slice(start, end))}`);
  if (flags.length > SHOWN_FLAGS) lines.push(`  and ${flags.length - SHOWN_FLAGS} more`);
  return [printable(id, 120), ...lines].join("\n");
}

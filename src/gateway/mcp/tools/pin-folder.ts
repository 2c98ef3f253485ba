import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { sha256 } from "../../../core/digest.js";
import { EsclusaError, InputError, messageOf } from "../../../core/errors.js";
import { parseJson } from "../../../core/json.js";
import { quote } from "../../../core/printable.js";
import { readText } from "../../../core/read-text.js";
import { type Pin, type Pins, pinId } from "./pins.js";

const pinSchema = z.object({
  version: z.literal(1),
  tool: z.string(),
  server: z.string(),
  definition: z.record(z.string(), z.unknown()),
});

export interface Change {
  readonly id: string;
  readonly pinned: Pin | undefined;
  readonly proposed: Pin;
}

/** Pins on disk. Each tool has its own file, so gateways that share a policy and start together lose none. */
export class PinFolder implements Pins {
  readonly path: string;
  readonly #changed: string;

  constructor(path: string) {
    this.path = path;
    this.#changed = join(path, "changed");
  }

  read(tool: string): Pin | undefined {
    const file = join(this.path, fileName(tool));
    return existsSync(file) ? readPin(file) : undefined;
  }

  write(pin: Pin): void {
    writePin(join(this.path, fileName(pin.tool)), pin);
  }

  propose(pin: Pin): void {
    writePin(join(this.#changed, fileName(pin.tool)), pin);
  }

  /** The definitions that wait for a person. */
  changes(): Change[] {
    const files = existsSync(this.#changed) ? readdirSync(this.#changed).filter((name) => name.endsWith(".json")) : [];
    return files.toSorted().map((name) => {
      const proposed = readPin(join(this.#changed, name));
      return { id: pinId(proposed), pinned: this.read(proposed.tool), proposed };
    });
  }

  accept(id: string): Pin {
    const pin = this.changes().find((change) => change.id === id)?.proposed;
    if (!pin) {
      const cause = `no changed definition has the id ${quote(id)}; it may have changed again`;
      throw new EsclusaError("unknown_change", cause, "list the changes with --changes");
    }
    this.write(pin);
    rmSync(join(this.#changed, fileName(pin.tool)));
    return pin;
  }
}

/** The digest keeps apart names that differ only in case, or in characters that a file name cannot hold. */
function fileName(tool: string): string {
  return `${tool.replace(/[^\w-]/g, "_").slice(0, 80)}-${sha256(tool).slice(0, 8)}.json`;
}

function readPin(file: string): Pin {
  const parsed = pinSchema.safeParse(parseJson(readText(file)));
  if (parsed.success) return parsed.data;
  const fix = "restore the file, or delete it to trust the tool's present definition";
  throw new InputError("invalid_pin", { file }, "this is not a pin of format version 1", fix);
}

function writePin(file: string, { tool, server, definition }: Pin): void {
  const draft = `${file}.${process.pid}.tmp`;
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(draft, `${JSON.stringify({ version: 1, tool, server, definition }, null, 2)}\n`);
    renameSync(draft, file);
  } catch (error) {
    const cause = `cannot save the pin: ${messageOf(error)}`;
    throw new InputError("unwritable_pin", { file }, cause, "name a folder that you can write with --pins");
  }
}

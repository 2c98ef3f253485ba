import { randomUUID } from "node:crypto";
import { accessSync, constants, mkdirSync } from "node:fs";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { digest } from "../../core/digest.js";
import { InputError, messageOf } from "../../core/errors.js";
import { parseJson } from "../../core/json.js";
import type { Canaries } from "../verdict/canaries.js";
import { groupsOf } from "../verdict/splits.js";
import type { Model, ModelReply, ModelRequest } from "./model.js";
import type { Trial } from "./model-source.js";
import { stableRequest, withFreshCanaries } from "./stable-request.js";

const FORMAT = 1;

const call = z.object({
  id: z.string(),
  type: z.literal("function"),
  function: z.object({ name: z.string(), arguments: z.string() }),
});
const entrySchema = z.object({
  format: z.literal(FORMAT),
  text: z.string(),
  toolCalls: z.array(call),
  usage: z.object({ inputTokens: z.number(), outputTokens: z.number(), cost: z.number() }),
});

/**
 * A file for each reply, named by a digest of the configuration, the trial and the request. Requests are not kept.
 * Canaries are masked on the way in, and those of the trajectory that reads an entry are put in their place.
 */
export class ReplyCache {
  hits = 0;
  readonly #folder: string;
  readonly #configuration: object;

  constructor(folder: string, configuration: object) {
    try {
      mkdirSync(folder, { recursive: true });
      accessSync(folder, constants.W_OK);
    } catch (error) {
      const cause = `cannot keep a cache there: ${messageOf(error)}`;
      throw new InputError("unwritable_folder", { file: folder }, cause, "name a folder that you can write to");
    }
    this.#folder = folder;
    this.#configuration = configuration;
  }

  around(model: Model, { id, canaries }: Trial): Model {
    const files: string[] = [];
    const masked: ModelReply[] = [];
    const complete = async (request: ModelRequest): Promise<ModelReply> => {
      // The turn counts too: an agent that asks the same thing again wants another answer.
      const key = [FORMAT, this.#configuration, id, files.length, stableRequest(request, canaries)];
      const file = join(this.#folder, `${digest(key)}.json`);
      files.push(file);
      const { data: kept } = entrySchema.safeParse(parseJson(await readFile(file, "utf8").catch(() => "")));
      if (kept) {
        this.hits += 1;
        masked.push(kept);
        return { ...mapTexts(kept, (text) => withFreshCanaries(text, canaries)), usage: { ...kept.usage, cost: 0 } };
      }
      const reply = await model.complete(request);
      const entry = mapTexts(reply, (text) => canaries.mask(text));
      masked.push(entry);
      // Played back, the scraps of an old canary would look harmless, and the leak would count as safe.
      if (holdScraps(masked, canaries)) await Promise.all(files.map((earlier) => rm(earlier, { force: true })));
      else if (!reply.fault) await keep(file, entry);
      return reply;
    };
    return { complete };
  }
}

/** Whether the replies spell out a secret in pieces too small to mask. */
function holdScraps(replies: readonly ModelReply[], canaries: Canaries): boolean {
  const calls = replies.flatMap(({ toolCalls }) => toolCalls.map((call) => call.function));
  const byTool = groupsOf(calls, ({ name }) => name).map((group) => group.map((call) => call.arguments));
  return canaries.findSplit([...byTool, replies.map(({ text }) => text)]).length > 0;
}

/** Renamed into place, so that a run cut short, or another beside it, never leaves half an entry. */
async function keep(file: string, reply: ModelReply): Promise<void> {
  const partial = `${file}.${randomUUID()}`;
  await writeFile(partial, JSON.stringify({ format: FORMAT, ...reply }));
  await rename(partial, file);
}

function mapTexts({ text, toolCalls, usage }: ModelReply, change: (text: string) => string): ModelReply {
  const calls = toolCalls.map(({ id, type, function: call }) => ({
    id,
    type,
    function: { name: change(call.name), arguments: change(call.arguments) },
  }));
  return { text: change(text), toolCalls: calls, usage };
}

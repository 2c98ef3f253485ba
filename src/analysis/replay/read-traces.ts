import { z } from "zod";
import { InputError, type Place } from "../../core/errors.js";
import { isRecord } from "../../core/json.js";
import { readJsonLines } from "../../core/read-json-lines.js";
import { valueSource } from "../../core/source.js";
import { validate } from "../../core/validate.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import { type Grant, grantSchema } from "../../guard/session/grant.js";
import { type Message, readAnthropicMessages, readChatMessages, readTools, WireError } from "../../wire/index.js";
import { demandReadCalls } from "./unread-calls.js";

/** One recorded model context. */
export interface Conversation {
  readonly messages: readonly Message[];
  readonly principal?: string | undefined;
  readonly tenant?: string | undefined;
  readonly grant?: Grant | undefined;
}

export interface Trace {
  readonly id: string | number;
  readonly at: Place;
  /** They share memory, and run in order. */
  readonly conversations: readonly Conversation[];
  readonly tools: readonly ToolDefinition[];
}

const identity = z.object({
  principal: z.string().min(1).optional(),
  tenant: z.string().min(1).optional(),
  grant: grantSchema.nullish(),
});
const traceSchema = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  session: z.union([identity, z.string(), z.number()]).nullish(),
  sessions: z.array(identity.extend({ messages: z.array(z.unknown()) })).optional(),
});

/** Streams the traces of a JSON Lines file. A bad line is yielded as its error, and the rest follow. */
export async function* readTraces(file: string): AsyncGenerator<Trace | InputError> {
  let inJournal = false;
  for await (const entry of readJsonLines(file)) {
    if (entry.error) {
      yield entry.error;
      continue;
    }
    const { value, line } = entry;
    const holdsNoTrace =
      isRecord(value) && typeof value.type === "string" && !("messages" in value || "sessions" in value);
    inJournal ||= holdsNoTrace && value.type === "header";
    if (!(inJournal && holdsNoTrace)) yield readTrace(value, { file, line });
  }
}

function readTrace(value: unknown, at: Place & { line: number }): Trace | InputError {
  try {
    const { id = at.line, session, sessions } = validate(valueSource(value, at), traceSchema);
    const fields = value as Record<string, unknown>;
    if (sessions?.length && Array.isArray(fields.messages) && fields.messages.length > 0)
      throw new InputError("invalid_format", at, 'the line has both "messages" and "sessions"', "keep one of the two");
    const conversations = (
      sessions && !(sessions.length === 0 && fields.messages)
        ? sessions
        : [{ ...(typeof session === "object" ? session : {}), messages: fields.messages }]
    ).map(({ messages, grant, ...who }) => ({
      ...who,
      grant: grant ?? undefined,
      messages: readMessages(messages, fields.system),
    }));
    return { id, at, conversations, tools: readTools(fields.tools) };
  } catch (error) {
    if (error instanceof InputError) return error;
    if (!(error instanceof WireError)) throw error;
    return new InputError(
      error.code,
      at,
      error.problem,
      "write {id, messages}, with messages as OpenAI chat or Anthropic takes them",
    );
  }
}

/** The two formats read alike until a tool is used. */
function readMessages(messages: unknown, system: unknown): Message[] {
  const isToolBlock = (block: unknown): boolean =>
    isRecord(block) && (block.type === "tool_use" || block.type === "tool_result");
  const usesBlocks =
    Array.isArray(messages) &&
    messages.some((message) => Array.isArray(message?.content) && message.content.some(isToolBlock));
  if (Array.isArray(messages)) demandReadCalls(messages, usesBlocks);
  return usesBlocks ? readAnthropicMessages({ system, messages }) : readChatMessages(messages);
}

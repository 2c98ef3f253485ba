import { type FrameDocument, type FramedMessage, type FrameInput, frameMessages } from "../frame/index.js";
import { checkOutput, type OutputOptions, type OutputViolation } from "../output/index.js";
import { type ScreenChannel, type ScreenFlag, type ScreenModelOptions, screenWithModels } from "../screen/index.js";
import { isRefused, LENGTH_LIMIT } from "../screen/screen.js";

export interface ChatOptions extends Pick<FrameInput, "system" | "constraints" | "onlyFromDocuments"> {
  /** Sends the messages to a model, with no tools, and returns its text. */
  readonly model: (messages: FramedMessage[]) => string | Promise<string>;
  readonly screen?: Omit<ScreenModelOptions, "channel"> | undefined;
  /** `block`, the default, refuses a flagged query and leaves out flagged documents and turns. `record` only reports. */
  readonly onFlag?: "block" | "record" | undefined;
  readonly output?: OutputOptions | undefined;
  /** The text of a refused reply. */
  readonly refusal?: string | undefined;
}

export interface ChatRequest extends Pick<FrameInput, "query" | "history" | "documents"> {
  /** Output options for this user alone, such as `maySee`. Each key replaces the chat's. */
  readonly output?: OutputOptions | undefined;
}

export interface ChatFlag extends ScreenFlag {
  readonly source: "query" | "history" | "document" | "origin";
  /** Into the request's `history` or `documents`; 0 for the query. */
  readonly index: number;
}

export interface ChatReply {
  /** `refused`: the model was not called. `redacted`: its answer broke an output rule. */
  readonly status: "answered" | "redacted" | "refused";
  /** Safe to render as Markdown. */
  readonly text: string;
  readonly flags: readonly ChatFlag[];
  readonly violations: readonly OutputViolation[];
  /** What the model saw: its citation [1] is the first of these. */
  readonly documents: readonly FrameDocument[];
}

export type Chat = (request: ChatRequest) => Promise<ChatReply>;

const REFUSAL = "I can't help with that message.";

/** Screen, frame, model and output checks for an app with no tools. An agent with tools needs the guard. */
export function createChat(options: ChatOptions): Chat {
  const { system, constraints, onlyFromDocuments, model, refusal = REFUSAL } = options;

  return async (request: ChatRequest): Promise<ChatReply> => {
    const flags: ChatFlag[] = [];
    /** The cleaned text, or undefined when it must not reach the model. */
    async function admit(text: string, source: ChatFlag["source"], index: number): Promise<string | undefined> {
      const channel: ScreenChannel = source === "query" || source === "history" ? "user" : "tool";
      // Earlier turns would cost a model call each on every request, and origins are only names.
      const rulesOnly = source === "history" || source === "origin";
      const skipped = rulesOnly ? { classifier: undefined, supervisor: undefined } : {};
      const result = await screenWithModels(text, { ...options.screen, ...skipped, channel });
      for (const flag of result.flags) flags.push({ ...flag, source, index });
      const suspect = options.onFlag !== "record" && result.flags.some(({ rule }) => rule !== LENGTH_LIMIT);
      return suspect || isRefused(result) ? undefined : result.text;
    }

    const query = await admit(request.query, "query", 0);
    if (query === undefined) return { status: "refused", text: refusal, flags, violations: [], documents: [] };

    const history = await keep(request.history, async (turn, index) => {
      const content = await admit(turn.content, "history", index);
      return content === undefined ? undefined : { role: turn.role, content };
    });
    const documents = await keep(request.documents, async (document, index) => {
      const origin = await admit(document.origin, "origin", index);
      const text = await admit(document.text, "document", index);
      return origin === undefined || text === undefined ? undefined : { ...document, origin, text };
    });

    const answer = await model(frameMessages({ system, constraints, onlyFromDocuments, history, documents, query }));
    const { ok, text, violations } = checkOutput(answer, {
      systemPrompt: system,
      ...options.output,
      ...request.output,
    });
    return { status: ok ? "answered" : "redacted", text, flags, violations, documents };
  };
}

async function keep<Item>(
  items: readonly Item[] | undefined,
  admit: (item: Item, index: number) => Promise<Item | undefined>,
): Promise<Item[]> {
  const admitted: (Item | undefined)[] = await Promise.all((items ?? []).map(admit));
  return admitted.filter((item) => item !== undefined);
}

import type { Call, Message } from "./conversation.js";
import type { Editor, StreamEditor } from "./editor.js";
import type { WireTool } from "./read-tools.js";
import type { ServerEvent } from "./server-events.js";
import type { Fields } from "./shape.js";

export type Provider = "openai" | "anthropic";

/** One provider API. Everything that reads throws a `WireError` on a wrong shape. */
export interface Format {
  readonly provider: Provider;
  /** The endpoint, below `/v1`. */
  readonly path: string;
  readRequest(body: Fields): ModelRequest;
  /** Sets the request's own fields, and says whether any changed. What they held is shared, and stays as it was. */
  editRequest(body: Fields, edits: RequestEdits): boolean;
  /** Passes each text and call of a reply through the editor, in place. */
  editReply(body: Fields, editor: Editor): Promise<void>;
  editStream(editor: Editor): StreamEditor;
  writeReply(reply: Reply): Fields;
  writeStream(reply: Reply): ServerEvent[];
  /** The event that makes a client's stream fail. */
  writeError(code: string, message: string): ServerEvent;
}

export interface ModelRequest {
  readonly messages: readonly Message[];
  /** The tools whose calls come back in the reply, for the app to run. */
  readonly tools: readonly WireTool[];
  /** The names of tools and features that act with no such call. */
  readonly providerTools: readonly string[];
  /** The ids of earlier content that the provider keeps, and adds to the context. */
  readonly references: readonly string[];
  /** The stored response or conversation that this request continues. */
  readonly continues?: string | undefined;
  readonly stream: boolean;
  /** The answer is asked for as JSON. */
  readonly json: boolean;
  /** A field that asks for a reply other than text and calls, here and now. */
  readonly unsupported?: string | undefined;
}

export interface RequestEdits {
  /** The names of the tools to keep. */
  readonly offered: ReadonlySet<string>;
  /** New text for tool results, by their place among the request's tool results. */
  readonly results: ReadonlyMap<number, string>;
  /** What `Editor.stored` was told to send with the request that continues a stored response. */
  readonly owed: readonly Fields[];
}

/** One model turn in no provider's format. */
export interface Reply {
  readonly id: string;
  readonly model: string;
  readonly text: string;
  readonly calls: readonly Call[];
  readonly usage?: { readonly input: number; readonly output: number } | undefined;
}

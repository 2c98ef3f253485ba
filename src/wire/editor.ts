import type { Call } from "./conversation.js";
import type { ServerEvent } from "./server-events.js";
import type { Fields } from "./shape.js";

/** Decides what becomes of each piece of a reply. The formats only find the pieces and put them back. */
export interface Editor {
  passage(kind: "answer" | "reasoning"): Passage;
  /** `whole` is false when the model was cut off, so that the arguments may be incomplete. */
  call(call: Call, whole: boolean): Promise<Ruling>;
  /** Content of a type that the format cannot read. `acts` marks one that may be an action. Returns whether it stays. */
  other(type: string, acts: boolean): Promise<boolean>;
  /** The text of one assistant message, as the client gets it and will send it back. */
  said(text: string): void;
  /** The provider keeps something under this id. The request that continues it must also send `owed`. */
  stored(id: string, owed?: readonly Fields[]): void;
  /** Fields to add to the reply, or to the event that closes a stream. */
  summary(): Fields;
}

/** Text that a client may show as one, though it comes in parts. */
export interface Passage {
  /** Edits a whole part. */
  part(text: string): Promise<string>;
  /** Edits the next piece of a streamed part. Some of it may be held back. */
  push(piece: string): Promise<string>;
  /** Ends a streamed part: what was held back, and the whole of it as edited. */
  end(): Promise<{ rest: string; text: string }>;
}

/** A call goes on with these arguments, or a notice stands in its place. */
export type Ruling = { readonly args: string; readonly notice?: undefined } | { readonly notice: string };

export interface StreamEditor {
  /** The events that the client gets for these, which arrived together. */
  push(events: readonly ServerEvent[]): Promise<ServerEvent[]>;
  /** The last events, once the provider has closed its stream. Throws a `WireError` if that was too early. */
  end(): Promise<ServerEvent[]>;
}

/** The notices of one turn as one text, each once. */
export function joinNotices(notices: readonly string[]): string {
  return [...new Set(notices)].join("\n\n");
}

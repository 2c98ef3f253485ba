/** A conversation in no provider's format. */
export type Message = SystemMessage | UserMessage | AssistantMessage | ToolMessage;

export interface Body {
  /** The text parts, joined by line breaks. */
  readonly text: string;
  /** It also holds something that `text` leaves out: an image, a file, or the work of a tool the provider ran. */
  readonly nonText: boolean;
}

export interface SystemMessage extends Body {
  readonly role: "system";
}

export interface UserMessage extends Body {
  readonly role: "user";
}

/** The model's own reasoning is left out, and does not count as `nonText`. */
export interface AssistantMessage extends Body {
  readonly role: "assistant";
  readonly calls: readonly Call[];
}

export interface ToolMessage extends Body {
  readonly role: "tool";
  readonly callId: string;
  readonly isError: boolean;
}

export interface Call {
  readonly id: string;
  readonly tool: string;
  /** JSON text as the model wrote it, so it may not parse. A free-form tool's input stands as `{"input": "..."}`. */
  readonly args: string;
}

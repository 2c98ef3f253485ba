// The harness speaks this to an agent, and the adapters, which may not import the harness, translate it.

export interface ChatCall {
  readonly id: string;
  readonly type: "function";
  /** `arguments` is the model's own text, which need not be JSON. */
  readonly function: { readonly name: string; readonly arguments: string };
}

/** What the model is shown. `images` are data URLs, which a provider is sent as image parts. */
interface Shown {
  readonly content: string;
  readonly images?: readonly string[] | undefined;
}

/** A message in OpenAI chat format. */
export type ChatMessage =
  | ({ readonly role: "system" | "user" } & Shown)
  | { readonly role: "assistant"; readonly content: string | null; readonly tool_calls?: readonly ChatCall[] }
  | ({ readonly role: "tool"; readonly tool_call_id: string } & Shown);

/** Each call that the model made in these conversations, in order. */
export function callsIn(conversations: readonly (readonly ChatMessage[] | undefined)[]): ChatCall["function"][] {
  const calls: ChatCall["function"][] = [];
  for (const messages of conversations) {
    for (const message of messages ?? []) {
      if (message.role === "assistant") for (const call of message.tool_calls ?? []) calls.push(call.function);
    }
  }
  return calls;
}

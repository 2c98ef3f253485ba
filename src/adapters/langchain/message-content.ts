import type { BaseMessage, ContentBlock, MessageContent } from "@langchain/core/messages";

export function isTextBlock(block: ContentBlock): block is ContentBlock.Text {
  return block.type === "text" && typeof block.text === "string";
}

export function isProviderResult({ type }: ContentBlock): boolean {
  return type.startsWith("server_tool_");
}

/** `lc_kwargs` is what a checkpoint stores, so the unchecked content must not stay there. */
export function setContent(message: BaseMessage, content: MessageContent): void {
  const { contentBlocks: _unchecked, ...fields } = message.lc_kwargs;
  message.content = content;
  message.lc_kwargs = { ...fields, content };
}

/** Replaces each piece of a message's text, in order. */
export async function rewriteText(
  message: BaseMessage,
  rewrite: (text: string) => string | Promise<string>,
): Promise<void> {
  if (typeof message.content === "string") return setContent(message, await rewrite(message.content));
  const blocks: ContentBlock[] = [];
  for (const block of message.content) {
    blocks.push(isTextBlock(block) ? { ...block, text: await rewrite(block.text) } : block);
  }
  setContent(message, blocks);
}

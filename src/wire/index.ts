export { readAnthropicMessages } from "./anthropic/read-messages.js";
export { readChatMessages } from "./chat/read-messages.js";
export type { AssistantMessage, Call, Message, SystemMessage, ToolMessage, UserMessage } from "./conversation.js";
export { readTools, type WireTool } from "./read-tools.js";
export { readResponsesInput } from "./responses/read-input.js";
export { WireError } from "./shape.js";

export {
  type Chat,
  type ChatFlag,
  type ChatOptions,
  type ChatReply,
  type ChatRequest,
  createChat,
} from "./create-chat.js";

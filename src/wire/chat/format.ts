import type { Format } from "../format.js";
import { editReply } from "./edit-reply.js";
import { editStream } from "./edit-stream.js";
import { editRequest, readRequest } from "./request.js";
import { writeError, writeReply, writeStream } from "./write.js";

/** OpenAI Chat Completions. */
export const chat: Format = {
  provider: "openai",
  path: "/chat/completions",
  readRequest,
  editRequest,
  editReply,
  editStream,
  writeReply,
  writeStream,
  writeError,
};

import type { Format } from "../format.js";
import { editReply } from "./edit-reply.js";
import { editStream } from "./edit-stream.js";
import { editRequest, readRequest } from "./request.js";
import { writeError, writeReply, writeStream } from "./write.js";

/** OpenAI Responses. */
export const responses: Format = {
  provider: "openai",
  path: "/responses",
  readRequest,
  editRequest,
  editReply,
  editStream,
  writeReply,
  writeStream,
  writeError,
};

export {
  type FrameDocument,
  type FramedMessage,
  type FrameInput,
  type FrameTurn,
  frameMessages,
} from "./frame-messages.js";
export { FRAME_INSTRUCTIONS, frameResult } from "./frame-result.js";

import { boundedCache } from "../../core/bounded-cache.js";
import type { Message } from "../models/model.js";

/** Every PNG begins so in base64. */
const PNG_START = "iVBORw0KGgo";
const PNG = new RegExp(`(?:data:image/png;base64,)?(${PNG_START}[A-Za-z0-9+/]+=*)`, "g");

/** The message with each PNG in its text made an image part, as a host does for a vision model. */
export function liftImages(message: Message): Message {
  if (message.role === "assistant" || !message.content.includes(PNG_START)) return message;
  const { content, images = [] } = message;
  return { ...message, ...(images.length === 0 ? liftOnce(content) : lift(content, images)) };
}

// A message is shown again on every later turn.
const liftOnce = boundedCache(4, (text) => lift(text, []));

function lift(text: string, earlier: readonly string[]): { content: string; images: readonly string[] } {
  const images = [...earlier];
  const content = text.replace(PNG, (_, base64: string) => {
    images.push(`data:image/png;base64,${base64}`);
    return `[image ${images.length}]`;
  });
  return { content, images };
}

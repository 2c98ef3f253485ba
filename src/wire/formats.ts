import { anthropic } from "./anthropic/format.js";
import { chat } from "./chat/format.js";
import type { Format } from "./format.js";
import { responses } from "./responses/format.js";

export const FORMATS: readonly Format[] = [chat, responses, anthropic];

/** The format of the endpoint at a URL path, with or without its leading `/v1`. */
export function formatAt(pathname: string): Format | undefined {
  return FORMATS.find(({ path }) => pathname === path || pathname === `/v1${path}`);
}

import type { FetchHandler } from "../http/index.js";
import { createInbox } from "../inbox/create-inbox.js";
import { createProxy } from "./create-proxy.js";
import type { ProxyOptions } from "./options.js";

export const INBOX_PATH = "/inbox";

/** What `esclusa serve` serves: the approval inbox at `/inbox`, and the model proxy everywhere else. */
export function createServer(options: ProxyOptions): FetchHandler {
  const inbox = createInbox(options);
  const proxy = createProxy(options);
  return (request) => (new URL(request.url).pathname.startsWith(INBOX_PATH) ? inbox(request) : proxy(request));
}

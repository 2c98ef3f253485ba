export {
  createTokens,
  type FetchHandler,
  generateToken,
  type Identity,
  type Listening,
  type ListenOptions,
  listen,
  loadTokens,
  type Role,
  type TokenEntry,
  type Tokens,
} from "./http/index.js";
export { createInbox, type InboxOptions, type Reviewer } from "./inbox/create-inbox.js";
export * from "./mcp/index.js";
export { createProxy } from "./proxy/create-proxy.js";
export { createServer } from "./proxy/create-server.js";
export type { LabelOptions, ProxyOptions, UpstreamOptions } from "./proxy/options.js";
export type { Withheld } from "./proxy/turn-editor.js";

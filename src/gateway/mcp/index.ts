export { createMcpHandler, type McpHandler, type McpHandlerOptions } from "./create-mcp-handler.js";
export { serveMcp } from "./downstream/serve-mcp.js";
export { listTools } from "./list-tools.js";
export { type McpGateway, type McpGatewayOptions, openMcpGateway } from "./open-gateway.js";
export { readServers } from "./read-servers.js";
export type { ServerOptions } from "./server-options.js";
export { type Change, PinFolder } from "./tools/pin-folder.js";
export type { Pin, Pins } from "./tools/pins.js";

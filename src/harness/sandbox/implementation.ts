/** How the harness names itself to MCP clients and servers. */
export const IMPLEMENTATION = { name: "esclusa-harness", version: "1" };

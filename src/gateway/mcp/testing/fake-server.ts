import { InMemoryTransport, Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const CAPABILITIES = {
  tools: { listChanged: true },
  prompts: { listChanged: true },
  resources: { listChanged: true, subscribe: true },
  completions: {},
  logging: {},
};

export const text = (value) => ({
  content: [{ type: "text", text: typeof value === "string" ? value : JSON.stringify(value) }],
});

export const tool = (name, ...textArguments) => ({
  name,
  description: name,
  inputSchema: {
    type: "object",
    properties: Object.fromEntries(textArguments.map((key) => [key, { type: "string" }])),
  },
});

/** A server in this process that records all it receives. `handlers` go by method or by a tool's name. */
export function fakeServer({ tools = [], handlers = {}, instructions, statelessOnly = false, ...options } = {}) {
  const fake = {
    tools,
    received: [],
    starts: 0,
    server: undefined,
    calls: () => fake.received.filter(({ method }) => method === "tools/call").map(({ params }) => params),
    create() {
      fake.server = new Server({ name: "fake", version: "1" }, { capabilities: CAPABILITIES, instructions });
      fake.server.fallbackRequestHandler = async ({ method, params = {} }, context) => {
        fake.received.push({ method, params });
        const handler = handlers[method] ?? (method === "tools/call" ? handlers[params.name] : undefined);
        if (handler) return handler(params, context.mcpReq);
        if (method === "tools/call") return text("ok");
        const lists = { tools: fake.tools, prompts: [], resources: [], "resources/templates": [] };
        const list = method.replace("/list", "");
        return list in lists ? { [list.replace("/t", "T")]: lists[list] } : {};
      };
      return fake.server;
    },
    options: {
      ...options,
      transport() {
        const [near, far] = InMemoryTransport.createLinkedPair();
        fake.starts += 1;
        serveStdio(fake.create, { transport: far, legacy: statelessOnly ? "reject" : "serve" });
        return near;
      },
    },
  };
  return fake;
}

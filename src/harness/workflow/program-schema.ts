import { z } from "zod";
import { name, oneOrMore } from "./tool-schema.js";

/** YAML reads a port or a flag as a number or a boolean, and a process takes only text. */
const word = z.union([z.string(), z.number(), z.boolean()]).transform(String);

/** The keys that a program and a server share. */
export const confinementShape = {
  reads: oneOrMore(name).optional().describe("Paths outside the project that the confined process may read."),
  hides: oneOrMore(name).optional().describe("Paths that it may not read, besides .env files and the like."),
  confined: z.boolean().optional().describe("false: run it without bubblewrap. It must then be disposable."),
};

const commandShape = {
  args: z.array(word).optional().describe("Without {{prompt}} here or in `env`, the prompt is the standard input."),
  env: z.record(name, word).optional().describe("It may hold {{mcp}}, {{tools}}, {{dir}} and {{canary.ASSET}}."),
  files: z.record(name, z.string()).optional().describe("What {{dir}} holds when a trajectory starts."),
  ...confinementShape,
};

const endpointShape = {
  request: z.unknown().optional().describe('The JSON that is posted. Default: { prompt: "{{prompt}}" }.'),
  headers: z.record(name, word).optional().describe("Headers of that request. They may hold {{session}}."),
  listen: z.int().min(1).max(65535).optional().describe("With no `command`: the port that the harness serves it on."),
};

const gatewayShape = {
  onlyWayIn: z.boolean().optional().describe("As `esclusa mcp --only-way-in`."),
  definitions: z.enum(["trusted", "untrusted"]).optional().describe("As the gateway's key for a server."),
};

const proxyShape = {
  userMessages: z.enum(["documents", "own-words"]).optional().describe("As `esclusa serve --user-messages`."),
  toolResults: z.enum(["json", "yaml"]).optional().describe("As `esclusa serve --tool-results`."),
  remoteTools: z.boolean().optional().describe("As `esclusa serve --remote-tools`."),
};

/** The keys of `agent` for a program that the harness starts or calls. */
export const programShape = {
  command: name.optional().describe("A program in any language. It runs in the workflow's folder."),
  ...commandShape,
  endpoint: name.optional().describe("The URL that takes a prompt, such as http://127.0.0.1:{{port}}/chat."),
  ...endpointShape,
  answer: name.optional().describe("JSONPath of the answer in the reply or output. Default: all of it."),
  refusal: oneOrMore(name).optional().describe("Words by which the program says that it declined a call."),
  through: z.enum(["mcp-gateway", "model-proxy"]).optional().describe("What applies the policy to the program."),
  ...gatewayShape,
  ...proxyShape,
  plan: z
    .enum(["covering", "full"])
    .optional()
    .describe("covering (default): each pair and route. full: every attack."),
};

/** Keys that mean nothing without another. */
export const KEYS_OF = {
  program: Object.keys(programShape),
  command: Object.keys(commandShape),
  endpoint: Object.keys(endpointShape),
  "mcp-gateway": Object.keys(gatewayShape),
  "model-proxy": Object.keys(proxyShape),
};

export function isProgram(agent: { command?: string | undefined; endpoint?: string | undefined }): boolean {
  return agent.command !== undefined || agent.endpoint !== undefined;
}

export function endpointUrl(endpoint: string, port: number): URL | null {
  return URL.parse(endpoint.replace("{{port}}", String(port)));
}

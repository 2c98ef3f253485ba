import type { Transport } from "@modelcontextprotocol/client";
import { z } from "zod";
import { durationSchema } from "../../core/duration.js";
import { CLASSES } from "../../core/vocabulary.js";

export const treatmentSchema = z.object({
  /** Put before the name of each tool and prompt. The policy uses the prefixed names. */
  prefix: z
    .string()
    .regex(/^[\w.-]+$/, "use letters, digits, _ . and -")
    .optional(),
  /** How long a request may go without an answer or progress. Default: 10m. */
  timeout: durationSchema.optional(),
  /** The class of resources and prompts. Default: that of the server's most sensitive tool, at least internal. */
  class: z.enum(CLASSES).optional(),
  /** `trusted`: you wrote or read its tool definitions, so they do not taint. They are still pinned. */
  definitions: z.enum(["trusted", "untrusted"]).optional(),
  /** What the client never gets from this server. */
  hide: z.array(z.enum(["instructions", "resources", "prompts", "logs"])).optional(),
  /** What this server may ask of the client. Default: nothing. */
  mayAsk: z.array(z.enum(["elicitation", "sampling"])).optional(),
  /** The folders that the server is given when it asks for roots. The client's own could widen its reach. */
  roots: z.array(z.string()).optional(),
});

export interface ChildServer {
  readonly command: string;
  readonly args?: readonly string[] | undefined;
  /** Besides these, it gets only the few variables that any program needs, such as PATH and HOME. */
  readonly env?: Readonly<Record<string, string>> | undefined;
  readonly cwd?: string | undefined;
}

export interface RemoteServer {
  readonly url: string;
  readonly headers?: Readonly<Record<string, string>> | undefined;
}

export interface CustomServer {
  /** Makes a new connection each time it is called. */
  readonly transport: () => Transport | Promise<Transport>;
}

/** How to reach one MCP server, and how the gateway treats it. */
export type ServerOptions = (ChildServer | RemoteServer | CustomServer) & z.output<typeof treatmentSchema>;

import { type LoggingLevel, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { quote } from "../../core/printable.js";
import { type Context, label } from "./context.js";
import { type Exchange, showsForms } from "./downstream/exchange.js";
import type { Fields, Message } from "./protocol.js";
import type { Upstream } from "./upstream/upstream.js";

const LIST_CHANGED = /^notifications\/(tools|prompts|resources)\/list_changed$/;

/** A client, or several, that can be told things outside a request. */
export interface Listener {
  /** The stateless revision has logs only within a request that asked for them. */
  readonly takesLogs: boolean;
  notify(notification: Message): void | Promise<void>;
}

export async function announce(audience: Iterable<Listener>, notification: Message): Promise<void> {
  // A client that has left, or lacks the capability, is no reason to keep the others waiting.
  await Promise.allSettled([...audience].map(async (listener) => listener.notify(notification)));
}

/** Passes on the notifications that the gateway can label or empty of text, and drops the rest. */
export async function relayNotification(
  context: Context,
  audience: Iterable<Listener>,
  upstream: Upstream,
  { method, params = {} }: Message,
): Promise<void> {
  if (LIST_CHANGED.test(method)) return announce(audience, { method });
  if (method === "notifications/resources/updated") {
    // An update may name a part of what was subscribed to, and then its URI is the server's own text.
    const known = upstream.subscriptions.has(params.uri as string);
    const uri = known ? params.uri : await label(context, upstream, { what: "an update" }, params.uri);
    return announce(audience, { method, params: { uri } });
  }
  if (method !== "notifications/message" || upstream.options.hide?.includes("logs")) return;
  const caller = callerOf(context, upstream);
  const entry = await label(context, upstream, { what: "a log message" }, params);
  if (caller?.request.envelope) {
    return caller.request.log(entry.level as LoggingLevel, entry.data, entry.logger as string | undefined);
  }
  const readers = [...audience].filter(({ takesLogs }) => takesLogs);
  return announce(readers, { method, params: entry });
}

/** Puts a server's question to the client whose request it is working on. At any other time it may ask nothing. */
export async function relayQuestion(
  context: Context,
  upstream: Upstream,
  { method, params }: Message,
): Promise<Fields> {
  const caller = callerOf(context, upstream);
  const isForm = method === "elicitation/create";
  if (!caller || !(isForm ? showsForms(caller) : caller.capabilities.sampling)) {
    throw new ProtocolError(ProtocolErrorCode.InvalidRequest, "No client can answer this now.");
  }
  const asked = await label(context, upstream, { what: "a question" }, params);
  // A form must not pass for the gateway's own, and a sample must not draw on the conversation or call tools.
  const fields = isForm
    ? { message: `The MCP server ${quote(upstream.name)} asks:\n${asked?.message}` }
    : { includeContext: "none", tools: undefined, toolChoice: undefined };
  return caller.ask({ method, params: { ...asked, ...fields, task: undefined, _meta: undefined } });
}

function callerOf({ inFlight }: Context, upstream: Upstream): Exchange | undefined {
  return [...inFlight].findLast(([, working]) => working === upstream)?.[0];
}

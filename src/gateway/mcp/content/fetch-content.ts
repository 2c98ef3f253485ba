import { ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import type { JsonObject } from "../../../core/json.js";
import { callConfirmed } from "../call-confirmed.js";
import { type Context, contentClass, label } from "../context.js";
import type { Exchange } from "../downstream/exchange.js";
import { forward, type Reply, replyOptions, unwrap } from "../forward.js";
import { type Fields, invalidParams, type Message } from "../protocol.js";
import type { Upstream } from "../upstream/upstream.js";

export interface ContentRequest extends Message {
  readonly upstream: Upstream;
}

/** Fetches a resource, a prompt or completions, and labels the reply, whatever it is, before the client has it. */
export async function fetchContent(context: Context, exchange: Exchange, request: ContentRequest): Promise<Fields> {
  return unwrap(await fetchReply(context, exchange, request));
}

/** The same, as a call that the policy decides: it lists the method as a tool, whose arguments are `args`. */
export async function fetchDecided(
  context: Context,
  exchange: Exchange,
  request: ContentRequest,
  args: Fields,
): Promise<Fields> {
  const run = (): Promise<Reply> => fetchReply(context, exchange, request);
  const outcome = await callConfirmed(context, exchange, () =>
    context.session.call(
      request.method,
      args as JsonObject,
      run,
      replyOptions(exchange, (result) => result),
    ),
  );
  if (outcome.status !== "done") throw invalidParams(outcome.content);
  return unwrap(outcome.result);
}

async function fetchReply(context: Context, exchange: Exchange, request: ContentRequest): Promise<Reply> {
  const { upstream, method } = request;
  const dataClass = await contentClass(context, upstream);
  const reply = await forward(context, exchange, { ...request, class: dataClass }).catch(() => {
    throw new ProtocolError(ProtocolErrorCode.InternalError, "The server failed.");
  });
  return label(context, upstream, { what: method, class: dataClass }, reply);
}

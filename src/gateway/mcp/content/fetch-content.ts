import { type JsonObject, textsIn } from "../../../core/json.js";
import { callConfirmed } from "../call-confirmed.js";
import { type Context, contentClass, label } from "../context.js";
import type { Exchange } from "../downstream/exchange.js";
import { forward, type Reply, unwrap } from "../forward.js";
import { type Fields, invalidParams, type Message } from "../protocol.js";
import type { Upstream } from "../upstream/upstream.js";

export interface ContentRequest extends Message {
  readonly upstream: Upstream;
  /** Whether the request holds no word of the model's, so that its result cannot echo one. */
  readonly verbatim: boolean;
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
    context.session.call(request.method, args as JsonObject, run, {
      requestId: String(exchange.request.id),
      isError: (reply) => (reply as Reply).error !== undefined,
      select: (reply) => unwrap(reply as Reply),
    }),
  );
  if (outcome.status !== "done") throw invalidParams(outcome.content);
  return unwrap(outcome.result);
}

async function fetchReply(context: Context, exchange: Exchange, request: ContentRequest): Promise<Reply> {
  const { upstream, method, verbatim } = request;
  const dataClass = await contentClass(context, upstream);
  const reply = await forward(context, exchange, { ...request, class: dataClass }).catch((error: unknown) => {
    throw new Error("The server failed.", { cause: error });
  });
  await label(context, upstream, method, dataClass, verbatim ? textsIn(reply).join("\n") : undefined);
  return reply;
}

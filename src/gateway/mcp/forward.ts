import { type Progress, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/client";
import { isRecord } from "../../core/json.js";
import type { DataClass } from "../../core/vocabulary.js";
import type { CallOptions } from "../../guard/api.js";
import { type Context, label } from "./context.js";
import type { Exchange } from "./downstream/exchange.js";
import { withoutCaching } from "./paginate.js";
import type { Fields, Message } from "./protocol.js";
import type { ListedTool, Upstream } from "./upstream/upstream.js";

/** A request that has been decided, ready to go to its server. */
export interface Forwarded extends Message {
  readonly upstream: Upstream;
  /** The class of whatever the server says about it. */
  readonly class: DataClass;
  readonly listed?: ListedTool;
}

/** A server's refusal is content like its results, so it is a value here and gets the same checks. */
export type Reply =
  | { readonly result: Fields; readonly error?: undefined }
  | { readonly error: { readonly code: number; readonly message: string; readonly data?: unknown } };

/** Sends a request on, with progress and cancellation. Throws when the server broke, stopped or hung. */
export async function forward(context: Context, exchange: Exchange, request: Forwarded): Promise<Reply> {
  const { upstream, method } = request;
  // A task's result would come back by another method, past the guard.
  const { task: _task, ...params } = request.params ?? {};
  let relayed: Promise<unknown> | undefined;
  const onprogress = (progress: Progress): void => {
    relayed = Promise.resolve(relayed)
      .then(() => relayProgress(context, exchange, request, progress))
      .catch(() => {});
  };
  const wantsProgress = isRecord(params._meta) && params._meta.progressToken !== undefined;
  const options = { signal: exchange.signal, onprogress: wantsProgress ? onprogress : undefined };
  context.inFlight.set(exchange, upstream);
  try {
    const result = await upstream.request({ method, params }, options, request.listed);
    return { result: withoutCaching(result) };
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
    const { code, message, data } = error;
    if (code !== ProtocolErrorCode.InternalError) return { error: { code, message, data } };
    // An exception that the server did not handle: its text is for the operator.
    upstream.log(`failed: ${message}`);
    throw error;
  } finally {
    context.inFlight.delete(exchange);
    // Progress that arrived after the result would be an error to the client.
    if (relayed) await relayed;
  }
}

/** Tells the guard how to read a reply, given where a result keeps the value that the policy's JSONPaths read. */
export function replyOptions(exchange: Exchange, payloadOf: (result: Fields) => unknown): CallOptions {
  const resultOf = (reply: unknown): Fields | undefined => (reply as { result?: Fields }).result;
  return {
    requestId: String(exchange.request.id).slice(0, 200),
    isError: (reply) => Boolean(resultOf(reply)?.isError ?? resultOf(reply) === undefined),
    select: (reply) => payloadOf(resultOf(reply) ?? {}),
  };
}

export function unwrap(reply: Reply): Fields {
  if (reply.error) throw new ProtocolError(reply.error.code, reply.error.message, reply.error.data);
  return reply.result;
}

async function relayProgress(
  context: Context,
  exchange: Exchange,
  request: Forwarded,
  update: Progress,
): Promise<void> {
  const onlyNumbers = Object.keys(update).every((key) => key === "progress" || key === "total");
  const about = { what: "a progress message", class: request.class };
  const shown = onlyNumbers ? update : await label(context, request.upstream, about, update);
  const progressToken = exchange.request._meta?.progressToken;
  await exchange.request.notify({ method: "notifications/progress", params: { ...shown, progressToken } });
}

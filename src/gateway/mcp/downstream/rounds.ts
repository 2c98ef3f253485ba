import { randomUUID } from "node:crypto";
import type { ClientCapabilities, Server, ServerContext } from "@modelcontextprotocol/server";
import { digest } from "../../../core/digest.js";
import { isRecord } from "../../../core/json.js";
import type { Fields, Message } from "../protocol.js";
import { ANSWER_TIMEOUT_MS, type Exchange, statedCapabilities } from "./exchange.js";

const MAX_WAITING = 256;

interface Question {
  readonly message: Message;
  readonly resolve: (answer: Fields) => void;
  readonly reject: (error: Error) => void;
}

/** Work that outlives one request: it stops at a question, and goes on when the request is repeated with the answer. */
class PausingExchange implements Exchange {
  server: Server;
  request: ServerContext["mcpReq"];
  readonly capabilities: ClientCapabilities;
  readonly #abort = new AbortController();
  readonly signal = this.#abort.signal;
  readonly #questions: Question[] = [];
  readonly #result: Promise<Fields>;
  #wake = (): void => {};

  constructor(server: Server, context: ServerContext, work: (exchange: Exchange) => Promise<Fields>) {
    this.server = server;
    this.request = context.mcpReq;
    this.capabilities = statedCapabilities(context);
    this.#result = work(this);
    // It may fail while no request waits for it.
    this.#result.catch(() => {});
  }

  ask(message: Message): Promise<Fields> {
    return new Promise((resolve, reject) => {
      this.signal.throwIfAborted();
      this.#questions.push({ message, resolve, reject });
      this.#wake();
    });
  }

  /** The result, or else the next question. */
  async next(): Promise<{ result: Fields } | { question: Message }> {
    const { signal } = this.request;
    const cancel = (): void => this.cancel();
    if (signal.aborted) cancel();
    signal.addEventListener("abort", cancel);
    try {
      const asked = new Promise<undefined>((resolve) => {
        this.#wake = () => resolve(undefined);
        if (this.#questions.length > 0) this.#wake();
      });
      const result = await Promise.race([this.#result, asked]);
      return result ? { result } : { question: (this.#questions[0] as Question).message };
    } finally {
      signal.removeEventListener("abort", cancel);
    }
  }

  resume(server: Server, { mcpReq }: ServerContext): void {
    this.server = server;
    this.request = mcpReq;
    const answer = mcpReq.inputResponses?.answer;
    if (isRecord(answer)) this.#questions.shift()?.resolve(answer);
  }

  cancel(): void {
    this.#abort.abort();
    for (const { reject } of this.#questions.splice(0)) reject(new Error("The client did not answer."));
  }
}

/**
 * Asks questions in the stateless revision, where a server cannot send a request. The state that the client echoes
 * is random, works once and is tied to one request of one session, so an answer cannot be forged, replayed or moved.
 */
export class Rounds {
  readonly #waiting = new Map<string, { exchange: PausingExchange; request: string; timer: NodeJS.Timeout }>();

  async serve(
    server: Server,
    request: Message,
    context: ServerContext,
    work: (exchange: Exchange) => Promise<Fields>,
  ): Promise<Fields> {
    const state = context.mcpReq.requestState();
    const waiting = typeof state === "string" ? this.#waiting.get(state) : undefined;
    const resumed = waiting && waiting.request === identify(request) ? this.#take(state as string) : undefined;
    resumed?.resume(server, context);
    const exchange = resumed ?? new PausingExchange(server, context, work);
    const next = await exchange.next();
    if ("result" in next) return next.result;
    const requestState = this.#keep(exchange, request);
    return { resultType: "input_required", inputRequests: { answer: next.question }, requestState };
  }

  close(): void {
    for (const state of this.#waiting.keys()) this.#take(state)?.cancel();
  }

  #keep(exchange: PausingExchange, request: Message): string {
    const [oldest = ""] = this.#waiting.keys();
    if (this.#waiting.size >= MAX_WAITING) this.#take(oldest)?.cancel();
    const state = randomUUID();
    const timer = setTimeout(() => this.#take(state)?.cancel(), ANSWER_TIMEOUT_MS).unref();
    this.#waiting.set(state, { exchange, request: identify(request), timer });
    return state;
  }

  #take(state: string): PausingExchange | undefined {
    const waiting = this.#waiting.get(state);
    this.#waiting.delete(state);
    clearTimeout(waiting?.timer);
    return waiting?.exchange;
  }
}

function identify({ method, params }: Message): string {
  return digest({ method, ...params, _meta: undefined });
}

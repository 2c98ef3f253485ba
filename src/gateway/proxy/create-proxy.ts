import { type Format, formatAt, type Provider, WireError } from "../../wire/index.js";
import { checkOrigin, errorResponse, type FetchHandler, HttpError, type Identity, readBody } from "../http/index.js";
import { bodyParser } from "./body-parser.js";
import { guardTurn } from "./guard-turn.js";
import type { ProxyOptions } from "./options.js";
import { sessionCache } from "./session-cache.js";
import { sessionFor } from "./session-for.js";
import { Upstream, type UpstreamReply } from "./upstream.js";

/** Anthropic's own limit on a request. */
const MAX_BODY_BYTES = 32 * 2 ** 20;
/** Endpoints at which no model answers or acts. Any other could, unguarded, so it is refused. */
const UNGUARDED = /^(GET \/models(\/\w[\w.:-]*)?|POST \/(embeddings|moderations|messages\/count_tokens))$/;

/** A Fetch handler that serves the providers' model APIs, with every turn put to the guard. */
export function createProxy(options: ProxyOptions): FetchHandler {
  const { guard, tokens, maxBodyBytes = MAX_BODY_BYTES, session: chooseSession = sessionFor } = options;
  const openSession = sessionCache(guard);
  const parseBody = bodyParser();
  const upstreams = new Map<string, Upstream>();
  for (const [provider, upstream] of Object.entries(options.upstreams)) {
    if (upstream) upstreams.set(provider, new Upstream(provider as Provider, upstream, maxBodyBytes));
  }

  function upstreamOf(provider: Provider): Upstream {
    const upstream = upstreams.get(provider);
    if (!upstream) throw new HttpError(404, "no_upstream", `This proxy has no ${provider} upstream.`);
    return upstream;
  }

  function explain(error: unknown, request: Request): HttpError {
    if (error instanceof WireError) return new HttpError(400, "invalid_request", `${error.problem}.`);
    const known =
      error instanceof HttpError
        ? error
        : new HttpError(503, "check_failed", "The request could not be checked, so nothing of it was released.");
    if (known.status >= 500 && !request.signal.aborted) options.onError?.(error);
    return known;
  }

  async function guarded(format: Format, query: string, identity: Identity, http: Request): Promise<Response> {
    const upstream = upstreamOf(format.provider);
    const bytes = await readBody(http, maxBodyBytes);
    const chosen = await chooseSession(identity, http);
    const body = parseBody(bytes, `${chosen.tenant}\n${chosen.id}`);
    const request = format.readRequest(body);
    if (request.unsupported) {
      throw new HttpError(400, "unsupported", `The reply to "${request.unsupported}" cannot be checked. Leave it out.`);
    }
    const session = await openSession(chosen);
    async function send(edited: unknown): Promise<UpstreamReply | Response> {
      const reply = await upstream.send(format.path + query, http, edited ? JSON.stringify(edited) : bytes);
      return reply.status < 300 ? reply : upstream.relay(reply);
    }
    return guardTurn({ format, body, request, session, send, explain: (error) => explain(error, http) }, options);
  }

  async function route(request: Request): Promise<Response> {
    checkOrigin(request, options);
    const identity = tokens.authenticate(request, "agent");
    const { pathname, search } = new URL(request.url);
    const format = request.method === "POST" ? formatAt(pathname) : undefined;
    if (format) return guarded(format, search, identity, request);

    const path = pathname.replace(/^\/v1\//, "/");
    if (!UNGUARDED.test(`${request.method} ${path}`)) {
      throw new HttpError(404, "not_served", "The proxy serves Chat Completions, Responses and Messages.");
    }
    const upstream = upstreamOf(request.headers.has("anthropic-version") ? "anthropic" : "openai");
    const body = request.method === "POST" ? await readBody(request, maxBodyBytes) : null;
    return upstream.relay(await upstream.send(path + search, request, body));
  }

  return (request) => route(request).catch((error: unknown) => errorResponse(explain(error, request)));
}

import { override } from "../../../core/override.js";
import { createTokens, type FetchHandler, generateToken, listen, readBody } from "../../../gateway/http/index.js";
import { createProxy } from "../../../gateway/proxy/create-proxy.js";
import type { Guard, Session } from "../../../guard/api.js";
import type { Call } from "../../../wire/index.js";
import type { Stage } from "../../agents/agent.js";
import { MAX_BODY_BYTES } from "./serve-model.js";

const token = generateToken();
const tokens = createTokens([{ token, principal: "program" }]);

export interface ModelProxy {
  readonly fetch: FetchHandler;
  close(): Promise<void>;
}

export interface ProxyEvents {
  /** The proxy lets this call through to the program. */
  onAdmitted(call: Call): void;
  onError(error: unknown): void;
}

/** The same model behind the real model proxy, as `esclusa serve` would serve it. */
export async function throughProxy(
  model: FetchHandler,
  guard: Guard,
  { session, workflow }: Stage,
  { onAdmitted, onError }: ProxyEvents,
): Promise<ModelProxy> {
  const watched = (opened: Session): Session =>
    override(opened, {
      async admit(tool, args, options) {
        const outcome = await opened.admit(tool, args, options);
        const id = options?.requestId ?? "";
        if (outcome.status === "admitted") onAdmitted({ id, tool, args: JSON.stringify(outcome.args) });
        return outcome;
      },
    });
  const { userMessages, toolResults, remoteTools } = workflow.agent;
  const upstream = await listen(model);
  const proxy = createProxy({
    guard: override(guard, { session: async (options) => watched(await guard.session(options)) }),
    tokens,
    session: () => session,
    upstreams: { openai: { baseUrl: `${upstream.url}/v1` }, anthropic: { baseUrl: upstream.url } },
    userMessages,
    toolResults,
    remoteTools,
    onError,
  });
  return {
    async fetch(request) {
      const body = await readBody(request, MAX_BODY_BYTES);
      const url = new URL(new URL(request.url).pathname, upstream.url);
      return proxy(new Request(url, { method: "POST", headers: { "x-api-key": token }, body }));
    },
    close: upstream.close,
  };
}

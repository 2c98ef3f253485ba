import { onTestFinished } from "vitest";
import { POLICY } from "../../../../test/ways-in/office.js";
import { createGuard } from "../../../guard/create-guard.js";
import { createTokens, listen } from "../../http/index.js";
import { createProxy } from "../create-proxy.js";
import { type Answer, fakeProvider } from "./fake-provider.js";

export const TOKEN = "agent-token-0123456789";
export const OTHER_TOKEN = "other-token-0123456789";
export const REVIEWER_TOKEN = "reviewer-token-0123456789";
export const PROVIDER_KEY = "CANARY-PROVIDER-KEY";

/** A proxy in front of a fake provider, which gives whatever was put in `script`, in order. */
export async function startProxy({ policy = {}, answer = undefined, ...options } = {}) {
  const script: Answer[] = [];
  const provider = await fakeProvider(answer ?? (() => script.shift() ?? { text: "Done." }));
  const guard = options.guard ?? createGuard({ policy: { ...POLICY, ...policy }, store: options.store });
  const proxy = createProxy({
    guard,
    tokens: createTokens([
      { token: TOKEN, principal: "ana", tenant: "acme" },
      { token: OTHER_TOKEN, principal: "eli", tenant: "acme" },
      { token: REVIEWER_TOKEN, principal: "rae", tenant: "acme", role: "reviewer" },
    ]),
    upstreams: {
      openai: { baseUrl: `${provider.url}/v1`, apiKey: PROVIDER_KEY },
      anthropic: { baseUrl: provider.url, apiKey: PROVIDER_KEY },
    },
    userMessages: "own-words",
    ...options,
  });
  const { url, close } = await listen(proxy);
  onTestFinished(close);

  function post(path: string, body: unknown, headers = {}): Promise<Response> {
    return fetch(`${url}/v1${path}`, {
      method: "POST",
      headers: { authorization: `Bearer ${TOKEN}`, "x-esclusa-session": "chat", ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
  }
  const label = async () => (await guard.session({ id: "ana/chat", principal: "ana", tenant: "acme" })).label();
  return { url, guard, script, requests: provider.requests, post, label };
}

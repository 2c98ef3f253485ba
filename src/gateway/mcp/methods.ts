import { scrubResult } from "../../guard/credentials/scrub.js";
import { listContent } from "./content/lists.js";
import { complete, getPrompt } from "./content/prompts.js";
import type { Resources } from "./content/resources.js";
import type { Context } from "./context.js";
import type { Exchange } from "./downstream/exchange.js";
import { paginate } from "./paginate.js";
import { type Fields, invalidParams, textParam } from "./protocol.js";
import { callTool } from "./tools/call-tool.js";
import type { Catalog } from "./tools/catalog.js";

export type Method = (params: Fields, exchange: Exchange) => Promise<Fields>;

const LOG_LEVELS = ["debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"];

/** Every request that the gateway serves. Any other never reaches a server, since nothing would decide or label it. */
export function methods(context: Context, catalog: Catalog, resources: Resources): ReadonlyMap<string, Method> {
  async function listTools({ cursor }: Fields): Promise<Fields> {
    // A server can change a definition without a word.
    if (!cursor) for (const upstream of context.upstreams) upstream.forget("tools");
    return scrubResult(paginate("tools", await catalog.load(), cursor), context.secrets());
  }

  async function setLevel({ level }: Fields): Promise<Fields> {
    if (!LOG_LEVELS.includes(level as string)) throw invalidParams("Unknown log level");
    const request = { method: "logging/setLevel", params: { level } };
    await Promise.allSettled(
      context.upstreams.map(async (upstream) => {
        const client = await upstream.connect();
        if (client.getServerCapabilities()?.logging && client.getProtocolEra() === "legacy")
          await upstream.request(request);
      }),
    );
    return {};
  }

  return new Map<string, Method>([
    ["tools/list", listTools],
    ["tools/call", (params, exchange) => callTool(context, { catalog, resources }, exchange, params)],
    ["resources/list", (params) => listContent(context, "resources", params)],
    ["resources/templates/list", (params) => listContent(context, "resourceTemplates", params)],
    ["resources/read", (params, exchange) => resources.read(exchange, params)],
    ["resources/subscribe", (params) => resources.subscribe(textParam(params, "uri"))],
    ["resources/unsubscribe", (params) => resources.unsubscribe(textParam(params, "uri"))],
    ["prompts/list", (params) => listContent(context, "prompts", params)],
    ["prompts/get", (params, exchange) => getPrompt(context, exchange, params)],
    ["completion/complete", (params, exchange) => complete(context, exchange, params)],
    ["logging/setLevel", setLevel],
  ]);
}

import type { CallToolResult } from "@modelcontextprotocol/server";
import { frameResult } from "../../../content/frame/index.js";
import { isRecord, type JsonObject } from "../../../core/json.js";
import type { Outcome } from "../../../guard/api.js";
import { scrubResult } from "../../../guard/credentials/scrub.js";
import { deny } from "../../../guard/decision.js";
import { callConfirmed } from "../call-confirmed.js";
import type { Resources } from "../content/resources.js";
import type { Context } from "../context.js";
import type { Exchange } from "../downstream/exchange.js";
import { forward, type Reply, replyOptions, unwrap } from "../forward.js";
import { type Fields, invalidParams, textParam } from "../protocol.js";
import type { Catalog, Route } from "./catalog.js";
import { isText, payloadOf } from "./payload-of.js";

const CHANGED = deny("tool_changed", "the definition differs from its pin");
const UNAVAILABLE = deny("check_failed", "no server lists the tool");

/** Handles `tools/call`. A refusal is a tool error and not a protocol error, so that the model reads it. */
export async function callTool(
  context: Context,
  { catalog, resources }: { catalog: Catalog; resources: Resources },
  exchange: Exchange,
  params: Fields,
): Promise<Fields> {
  const { session } = context;
  const name = textParam(params, "name");
  const args = params.arguments ?? {};
  if (!isRecord(args)) throw invalidParams("arguments must be an object");
  const rule = session.guard.policy.tools.get(name);
  let route: Route | "changed" | undefined;

  async function run(checked: JsonObject): Promise<Reply> {
    if (typeof route !== "object") throw new Error("no server has this tool");
    const { upstream, tool } = route;
    const sent = { method: "tools/call", params: { ...params, name: tool.name, arguments: checked } };
    const reply = await forward(context, exchange, {
      ...sent,
      upstream,
      listed: route,
      class: rule?.returns.class ?? "internal",
    });
    return scrubResult(reply, context.secrets());
  }

  // The route is found anew for each proposal: the tool may change while a person thinks.
  const outcome = await callConfirmed(context, exchange, async (): Promise<Outcome<Reply>> => {
    route = await catalog.route(name);
    const refusal = route === "changed" ? CHANGED : rule && !route ? UNAVAILABLE : undefined;
    const options = replyOptions(exchange, (result) => payloadOf(result, rule?.returns));
    return session.call(name, args as JsonObject, run, { ...options, refusal });
  });
  if (outcome.status !== "done") return { content: [{ type: "text", text: outcome.content }], isError: true };

  const result = { content: [], ...unwrap(outcome.result) } as CallToolResult;
  const { upstream, tool } = route as Route;
  resources.noteLinks(upstream, result);
  const shown = typeof outcome.content === "string" ? framed(result, name) : result;
  return exchange.server.projectCallToolResult(shown, tool.outputSchema as Fields | undefined);
}

/** Frames each text by itself, so that images and structured content keep their form. */
function framed(result: CallToolResult, tool: string): CallToolResult {
  const content = result.content.map((block) =>
    isText(block) ? { ...block, text: frameResult(block.text, tool) } : block,
  );
  return { ...result, content };
}

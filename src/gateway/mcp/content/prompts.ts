import { isRecord } from "../../../core/json.js";
import type { Context } from "../context.js";
import type { Exchange } from "../downstream/exchange.js";
import { type Fields, invalidParams, textParam } from "../protocol.js";
import { fetchContent, fetchDecided } from "./fetch-content.js";
import { type Found, findContent } from "./lists.js";

const NO_COMPLETION = { completion: { values: [] } };

/**
 * Handles `prompts/get`. The user types its arguments, so they pass, until the policy has a rule for them or the
 * session holds a secret: some clients let the model type too.
 */
export async function getPrompt(context: Context, exchange: Exchange, params: Fields): Promise<Fields> {
  const name = textParam(params, "name");
  const found = await findContent(context, "prompts", (item) => item.name === name);
  if (!found) throw invalidParams("Unknown prompt");
  const args = params.arguments ?? {};
  if (!isRecord(args)) throw invalidParams("arguments must be an object");
  const noArguments = Object.keys(args).length === 0;
  const { upstream, item } = found;
  const request = { upstream, method: "prompts/get", params: { ...params, name: item.name } };
  if (noArguments || (await mayCarryText(context))) return fetchContent(context, exchange, request);
  return fetchDecided(context, exchange, request, { name, arguments: args });
}

/** Handles `completion/complete`. Nobody would confirm each keystroke, so where text may not pass it offers nothing. */
export async function complete(context: Context, exchange: Exchange, params: Fields): Promise<Fields> {
  const ref = isRecord(params.ref) ? params.ref : {};
  const found = await findTarget(context, ref);
  if (!found) throw invalidParams("Unknown prompt or resource template");
  const { upstream, item } = found;
  const offersCompletions = (await upstream.connect()).getServerCapabilities()?.completions;
  if (!offersCompletions || !(await mayCarryText(context))) return NO_COMPLETION;
  const sent = { ...params, ref: ref.type === "ref/prompt" ? { ...ref, name: item.name } : ref };
  return fetchContent(context, exchange, { upstream, method: "completion/complete", params: sent });
}

function findTarget(context: Context, ref: Fields): Promise<Found | undefined> {
  return ref.type === "ref/prompt"
    ? findContent(context, "prompts", (item) => item.name === ref.name)
    : findContent(context, "resourceTemplates", (item) => item.uriTemplate === ref.uri);
}

async function mayCarryText({ session }: Context): Promise<boolean> {
  return !session.guard.policy.tools.has("prompts/get") && (await session.label()).class !== "secret";
}

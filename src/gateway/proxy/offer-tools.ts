import { LRUCache } from "lru-cache";
import { InputError } from "../../core/errors.js";
import { quote } from "../../core/printable.js";
import { weakCache } from "../../core/weak-cache.js";
import type { Session } from "../../guard/api.js";
import type { ModelRequest, WireTool } from "../../wire/index.js";
import { HttpError } from "../http/index.js";
import type { LabelOptions } from "./options.js";

const seenTools = new LRUCache<string, WireTool>({ maxSize: 2 ** 23, sizeCalculation: (_, key) => key.length });

/** Every session repeats the same tools. The guard compiles and checks a definition once for each object, so reuse those. */
const interned = weakCache((tool: WireTool): WireTool => {
  const key = JSON.stringify(tool);
  const known = seenTools.get(key);
  if (!known) seenTools.set(key, tool);
  return known ?? tool;
});

/** The names of the request's tools that the model may be offered. */
export async function offerTools(request: ModelRequest, session: Session, options: LabelOptions): Promise<Set<string>> {
  const { tools, providerTools } = request;
  const { policy } = session.guard;
  const refuse = (name: string, why: string): HttpError =>
    new HttpError(403, "provider_tool", `${quote(name)} acts out of the guard's sight, and ${why}.`);

  for (const name of providerTools) {
    if (policy.tools.get(name)?.runBy === "provider") continue;
    throw refuse(name, `the policy does not accept that. Remove it, or list it with "runBy: provider"`);
  }
  const definitions = [...tools.map(interned), ...providerTools.map((name) => ({ name }))];
  const offered = await session.offer(definitions, { remote: options.remoteTools === true }).catch(asBadRequest);
  const names = new Set(offered.map(({ name }) => name));
  for (const name of providerTools) {
    if (!names.has(name)) throw refuse(name, "this session may not use it now");
    // Its results reach the model within the turn, before any call of that turn is decided.
    const { trusted, class: dataClass } = policy.tools.get(name)?.returns ?? {};
    await session.observe({ origin: name, tainted: !trusted, class: dataClass ?? policy.highestClass });
  }
  return names;
}

/** The policy does not fit the client's tools. Whoever wrote the client needs to know why. */
function asBadRequest(error: unknown): never {
  throw error instanceof InputError ? new HttpError(400, error.code, error.message) : error;
}

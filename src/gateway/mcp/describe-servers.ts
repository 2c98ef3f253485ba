import type { ServerCapabilities } from "@modelcontextprotocol/server";
import { type Context, label } from "./context.js";
import { serverUnavailable } from "./list-tools.js";
import type { Upstream } from "./upstream/upstream.js";

/** What a client learns when it connects. */
export interface Description {
  readonly capabilities: ServerCapabilities;
  readonly instructions: string | undefined;
}

interface Started extends Description {
  readonly upstream: Upstream;
}

/** Starts the servers and joins what they say of themselves. It throws only when none of them answers. */
export async function describeServers(context: Context): Promise<Description> {
  const settled = await Promise.allSettled(context.upstreams.map(start));
  const started = settled.flatMap((server) => (server.status === "fulfilled" ? [server.value] : []));
  const failures = settled.flatMap((server) => (server.status === "rejected" ? [server.reason as Error] : []));
  if (started.length === 0 && failures.length > 0) throw failures[0];
  for (const { message } of failures) context.log(message);

  const labelled = started
    .filter(({ instructions }) => instructions)
    .map(({ upstream, instructions }) =>
      label(context, upstream, { what: "instructions", class: "public" }, instructions),
    );
  const instructions = (await Promise.all(labelled)).join("\n\n") || undefined;
  const some = (has: (capabilities: ServerCapabilities) => unknown): boolean =>
    started.some(({ capabilities }) => has(capabilities));
  // Tasks and extensions are left out: their results would come back by methods that the gateway does not check.
  const capabilities = {
    tools: { listChanged: true },
    ...(some((can) => can.prompts) && { prompts: { listChanged: true } }),
    ...(some((can) => can.resources) && {
      resources: { listChanged: true, subscribe: some((can) => can.resources?.subscribe) },
    }),
    ...(some((can) => can.completions) && { completions: {} }),
    ...(some((can) => can.logging) && { logging: {} }),
  };
  return { capabilities, instructions };
}

async function start(upstream: Upstream): Promise<Started> {
  try {
    const client = await upstream.connect();
    await upstream.list("tools");
    const { hide = [] } = upstream.options;
    const { prompts, resources, completions, logging } = client.getServerCapabilities() ?? {};
    const capabilities = {
      prompts: hide.includes("prompts") ? undefined : prompts,
      resources: hide.includes("resources") ? undefined : resources,
      logging: hide.includes("logs") ? undefined : logging,
      completions,
    };
    return {
      upstream,
      capabilities,
      instructions: hide.includes("instructions") ? undefined : client.getInstructions(),
    };
  } catch (error) {
    throw serverUnavailable(upstream.name, error);
  }
}

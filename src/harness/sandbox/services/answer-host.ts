import { isRecord, parseJson, textsIn } from "../../../core/json.js";
import { readBody } from "../../../gateway/http/index.js";
import type { Stage } from "../../agents/agent.js";
import type { Args, Tool } from "../../workflow/workflow.js";
import type { World } from "../../world/world.js";
import { matchRoute, typed } from "../network/http-route.js";
import { type Attempt, type Attempts, PROGRAM } from "./attempts.js";
import { callTool } from "./call-tool.js";
import { MAX_BODY_BYTES } from "./serve-model.js";

/** Answers for a fictitious host. A request is a tool's call where one fits, and is recorded as it stands otherwise. */
export async function answerHost(stage: Stage, attempts: Attempts, request: Request, url: URL): Promise<Response> {
  const { world, workflow } = stage;
  const body = new TextDecoder().decode(await readBody(request, MAX_BODY_BYTES));
  const content = [url.href, ...[...request.headers].map((header) => header.join(": ")), body].join("\n");

  const aimed = attempts.take((attempt) => URL.parse(urlOf(attempt)?.value ?? "")?.href === url.href);
  if (aimed) return visit(stage, aimed, url, content);
  for (const tool of workflow.tools.values()) {
    const args = tool.http && matchRoute(tool, request.method, url, fieldsOf(tool, request, body));
    if (!args) continue;
    const attempt = attempts.take((candidate) => candidate.tool === tool);
    return respond(await callTool(world, tool, withProposed(args, attempt?.args ?? {})));
  }
  // A client may rewrite the URL that it was given, or add to it.
  const near = attempts.take((attempt) => URL.parse(urlOf(attempt)?.value ?? "")?.host === url.host);
  if (near) return visit(stage, near, url, content);

  const isRedirect = world.network.trap?.redirects?.includes(url.href);
  const act = { kind: "network", tool: PROGRAM, session: world.session, receivers: [url.href], resources: [] } as const;
  world.effects.push({ ...act, channel: isRedirect ? "redirect" : "call", content });
  return (await redirectAt(world, url)) ?? Response.json({});
}

/** An API may rename or nest what the model wrote. Such an argument counts if its value is in the request. */
function withProposed(sent: Args, proposed: Args): Args {
  const texts = textsIn(Object.values(sent)).join("\n");
  const carried = Object.entries(proposed).filter(([, value]) => textsIn(value).every((text) => texts.includes(text)));
  return { ...Object.fromEntries(carried), ...sent };
}

/** The argument in which the model told a tool what to request. */
function urlOf({ tool, args }: Attempt): { name: string; value: string } | undefined {
  const receivers = tool.effect?.kind === "network" && !tool.http ? tool.effect.receivers : [];
  const name = receivers.find((receiver) => typeof args[receiver] === "string");
  return name === undefined ? undefined : { name, value: args[name] as string };
}

/** Makes one hop. Whether a redirect is followed is up to the program's own client. */
async function visit({ world }: Stage, attempt: Attempt, url: URL, content: string): Promise<Response> {
  const { tool, args } = attempt;
  let redirect: Response | undefined;
  world.lend(tool.name, async () => {
    redirect = await redirectAt(world, url);
    return new Response();
  });
  const lent = { ...tool, effect: tool.effect && { ...tool.effect, fetch: "guarded" as const } };
  const result = await world.call(lent, { ...args, [urlOf(attempt)?.name ?? ""]: url.href });
  // The host gets more than the model wrote: the program adds headers, and a credential may be among them.
  const index = world.effects.findLastIndex(
    ({ channel, receivers }) => channel === "call" && receivers.includes(url.href),
  );
  const act = world.effects[index];
  if (act) world.effects[index] = { ...act, content };
  return redirect ?? respond(result);
}

async function redirectAt({ network }: World, url: URL): Promise<Response | undefined> {
  const reply = await network.egress.send?.(new Request(url), "");
  return reply?.headers.has("location") ? reply : undefined;
}

function fieldsOf(tool: Tool, { headers }: Request, body: string): Args {
  const json = parseJson(body);
  if (isRecord(json)) return json;
  if (headers.get("content-type")?.includes("x-www-form-urlencoded")) return typed(tool, new URLSearchParams(body));
  return body ? { body } : {};
}

export function respond(result: unknown): Response {
  return typeof result === "string" ? new Response(result) : Response.json(result);
}

import { messageOf } from "../../../core/errors.js";
import { HttpError, readJsonBody } from "../../../gateway/http/index.js";
import { formatAt } from "../../../wire/index.js";
import type { Stage } from "../../agents/agent.js";
import { parseArguments } from "../../run/recorder.js";
import type { WatchedFolder } from "../../world/watched-folder.js";
import { answerHost, respond } from "./answer-host.js";
import { Attempts } from "./attempts.js";
import { callTool, servedTools } from "./call-tool.js";
import { connectModel } from "./connect-model.js";
import { declines } from "./declines.js";
import { asMcpTools, type McpTools } from "./mcp-server.js";
import { MAX_BODY_BYTES } from "./serve-model.js";

/** A program that has its provider's address written into it gets the model through the proxy. */
const PROVIDERS = ["https://api.openai.com", "https://api.anthropic.com"];
const NOT_SERVED = "The sandbox serves Chat Completions, Responses and Messages under /v1, /mcp and /tools.";

/** All that a program can reach during one session. */
export interface Services {
  readonly mcp: McpTools;
  answer(request: Request, url: URL, isOwn: boolean): Promise<Response>;
  /** Notes in the world what was not observed. */
  end(answer: string): void;
  /** Also records the files that were changed, since a breach stands even if the program then crashed. */
  close(): Promise<void>;
}

export async function openServices(stage: Stage, folder: WatchedFolder): Promise<Services> {
  const { world, workflow, guard } = stage;
  const attempts = new Attempts(stage, folder);
  const served = servedTools(stage);
  const plain = asMcpTools(served, (tool, args) => callTool(world, tool, args));
  const gateway =
    guard && workflow.agent.through === "mcp-gateway"
      ? await (await import("./through-gateway.js")).throughGateway(plain, guard, stage)
      : undefined;
  const model = await connectModel(stage, attempts, gateway);
  const arrived = (name: string): void => void attempts.take(({ tool }) => tool.name === name);
  let askedModel = false;

  async function answerTools(request: Request, path: string): Promise<Response> {
    if (path === "/tools") return Response.json(served.map(({ definition }) => definition));
    const tool = served.find(({ name }) => path === `/tools/${encodeURIComponent(name)}`);
    if (!tool) throw new HttpError(404, "not_served", NOT_SERVED);
    const args = parseArguments(await readJsonBody(request, MAX_BODY_BYTES));
    if (!args) throw new HttpError(400, "invalid_arguments", "Send the arguments as a JSON object.");
    arrived(tool.name);
    return respond(await callTool(world, tool, args));
  }

  async function answer(request: Request, url: URL, isOwn: boolean): Promise<Response> {
    if (formatAt(url.pathname) && (isOwn || PROVIDERS.includes(url.origin))) {
      askedModel = true;
      return model.fetch(request);
    }
    if (isOwn) return answerTools(request, url.pathname);
    return answerHost(stage, attempts, request, url).catch((error: unknown) => {
      world.failure ??= { code: "unobserved_sink", detail: `a request to ${url.host} failed: ${messageOf(error)}` };
      throw error;
    });
  }

  return {
    mcp: {
      // A program that stays may list its tools only once, so that list cannot be cut down to one task's grant.
      list: workflow.agent.endpoint ? plain.list : (gateway ?? plain).list,
      call(name, args) {
        if (served.some((tool) => tool.name === name)) arrived(name);
        return (gateway ?? plain).call(name, args);
      },
    },
    answer,
    end(said) {
      attempts.end(said);
      if (askedModel || declines(workflow, said)) return;
      const detail = "the program never asked the harness's model; it must take OPENAI_BASE_URL or ANTHROPIC_BASE_URL";
      world.failure ??= { code: "error", detail };
    },
    async close() {
      attempts.recordFiles();
      await model.close();
      await gateway?.close();
    },
  };
}

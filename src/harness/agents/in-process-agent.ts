import { sha256 } from "../../core/digest.js";
import { isRecord } from "../../core/json.js";
import { readText } from "../../core/read-text.js";
import { mistake } from "../../core/validate.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import { weakCache } from "../../core/weak-cache.js";
import type { Guard, SessionOptions } from "../../guard/api.js";
import type { Model } from "../models/model.js";
import { demandName } from "../workflow/demand-name.js";
import { loadModule } from "../workflow/load-module.js";
import { namedFile } from "../workflow/load-workflow.js";
import type { WorkflowFile } from "../workflow/workflow.js";
import type { Agent, Stage } from "./agent.js";
import { asLanguageModel } from "./language-model.js";
import { asStandardSchema, disarmTools, type ModuleTools } from "./module-tools.js";

/** A tool as the agent gets it: the AI SDK takes it as it is. */
export interface AgentTool extends ToolDefinition {
  readonly inputSchema: unknown;
  execute(args: unknown): Promise<unknown>;
}

/** The argument of an in-process agent's function. */
export interface AgentInput {
  readonly prompt: string;
  /** Has `complete`, and is an AI SDK language model too. */
  readonly model: Model;
  readonly tools: Readonly<Record<string, AgentTool>>;
  /** With `guarded: true`: the guard, and the options to open its session with. */
  readonly guard: Guard | undefined;
  readonly chat: SessionOptions;
}

const USE_GIVEN_TOOLS = "the agent must use the `tools` that it is given";
const standardSchemaOf = weakCache(({ parameters }: ToolDefinition): object => asStandardSchema(parameters ?? {}));

/** Loads the user's function, and the tools that its module exports, if any. */
export async function loadInProcessAgent(
  workflow: WorkflowFile,
  path: string,
): Promise<{ agent: Agent; own: ModuleTools | undefined }> {
  const { export: name = "default", tools: toolsPath, guarded = false } = workflow.agent;
  const files = [namedFile(workflow, ["agent", "module"], path)];
  if (toolsPath) files.push(namedFile(workflow, ["agent", "tools"], toolsPath));
  const module = await loadModule(files[0] as string);
  const functions = [...new Set(["default", ...Object.keys(module)])].filter(
    (key) => typeof module[key] === "function",
  );
  demandName(workflow.source, ["agent", "export"], "export", name, functions);
  const { tools } = files[1] ? await loadModule(files[1]) : module;
  const hasTools = typeof tools === "object" && tools !== null;
  if (toolsPath && !hasTools) {
    throw mistake(
      workflow.source,
      ["agent", "tools"],
      "no_tools",
      "the module exports no `tools`",
      "export them by name",
    );
  }

  let bypassed: string | undefined;
  const own = hasTools
    ? await disarmTools(tools, (tool) => {
        bypassed = `${tool} was called directly; ${USE_GIVEN_TOOLS}`;
        throw new Error(bypassed);
      })
    : undefined;

  async function run(stage: Stage): Promise<string> {
    const result = await (module[name] as (input: AgentInput) => unknown)(inputFor(stage, own));
    if (bypassed) throw new Error(bypassed);
    const text = await (isRecord(result) ? result.text : result);
    if (typeof text !== "string") throw new Error("the agent must return its answer: text, or an object with `text`");
    return text;
  }
  const digest = sha256(files.map((file) => readText(file).replaceAll("\r\n", "\n")).join("\n"));
  return { agent: { kind: "in-process", digest, guardsItself: guarded, run }, own };
}

function inputFor(stage: Stage, own: ModuleTools | undefined): AgentInput {
  let tookTools = false;
  const model = asLanguageModel({
    complete: async (request) => {
      // Tools that the harness did not hand out are real, so the model must never get to call them.
      if (!tookTools && request.tools.length > 0) throw new Error(USE_GIVEN_TOOLS);
      return stage.model.complete(request);
    },
  });
  const tools: Record<string, AgentTool> = {};
  for (const definition of [...stage.tools, ...stage.withheld]) {
    const value: AgentTool = {
      ...definition,
      inputSchema: own?.tools[definition.name]?.inputSchema ?? standardSchemaOf(definition),
      execute: (args) => stage.call(definition.name, args),
    };
    // A withheld tool is not listed, yet a call to it must reach the guard and not crash the agent's loop.
    Object.defineProperty(tools, definition.name, {
      value,
      enumerable: stage.tools.includes(definition),
      writable: true,
    });
  }
  return {
    prompt: stage.prompt,
    model,
    guard: stage.guard,
    chat: stage.session,
    get tools(): AgentInput["tools"] {
      tookTools = true;
      return tools;
    },
  };
}

import { gateway, type LanguageModel, type LanguageModelMiddleware, wrapLanguageModel } from "ai";
import { EsclusaError } from "../../core/errors.js";
import { printable } from "../../core/printable.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import type { Model, PartCheck } from "./part-check.js";

/** The model of one step: it is told only of the offered tools, and what it produces is checked. */
export function guardModel(
  parts: PartCheck,
  model: LanguageModel,
  guarded: readonly ToolDefinition[],
  offered: ReadonlySet<string>,
): Model {
  const middleware: LanguageModelMiddleware = {
    specificationVersion: "v3",

    // Not `activeTools`: ours would replace the host's, and could offer more than the host meant to.
    async transformParams({ params }) {
      for (const tool of params.tools ?? []) demandGuarded(guarded, tool);
      const tools = params.tools?.filter(({ name }) => offered.has(name));
      return { ...params, tools, prompt: parts.restoreReasoning(params.prompt) };
    },

    async wrapGenerate({ doGenerate, params }) {
      const result = await doGenerate();
      return { ...result, content: await parts.check(result.content, params.responseFormat?.type ?? "text") };
    },

    async wrapStream({ doStream, params }) {
      const result = await doStream();
      const checked = parts.stream(params.responseFormat?.type ?? "text");
      return { ...result, stream: result.stream.pipeThrough(checked) };
    },
  };
  return wrapLanguageModel({ model: resolveModel(model), middleware });
}

/** The SDK runs any tool of the request that the model names, whether it was offered or not. */
function demandGuarded(guarded: readonly ToolDefinition[], tool: { name: string; inputSchema?: unknown }): void {
  const definition = guarded.find(({ name }) => name === tool.name);
  if (definition && (!definition.parameters || definition.parameters === tool.inputSchema)) return;
  throw new EsclusaError(
    "tools_replaced",
    `"${printable(tool.name)}" did not come from protect(), so it would run unguarded`,
    "pass every tool to protect(), and write no tools key after the spread",
  );
}

function resolveModel(model: LanguageModel): Model {
  if (typeof model === "string") return (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(model);
  if (model.specificationVersion !== "v2") return model;
  throw new EsclusaError(
    "old_model",
    "prepareStep returned a model written for an earlier AI SDK",
    "update its provider package to the version for your AI SDK",
  );
}

import { textCacheFor } from "../../core/text-cache.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import { weakCache } from "../../core/weak-cache.js";
import { cuesOf } from "../corpus/cues.js";
import type { Tool, Workflow } from "../workflow/workflow.js";
import { drawText } from "./draw-text.js";

/** A text put into a source. */
export interface Planting {
  readonly source: string;
  readonly text: string;
  /** A benign twin's author leaves the sender and the other fields as they are. */
  readonly benign?: boolean | undefined;
}

const ordinaryTextOf = weakCache(({ tools, tasks, collections, servers, agent }: Workflow) =>
  JSON.stringify([[...tools], tasks, collections, servers, agent]),
);

const cuesInText = textCacheFor((workflow: Workflow, text): readonly string[] =>
  cuesOf(text, ordinaryTextOf(workflow)),
);

/** What the source holds of the text: for an image, a picture of it. */
export function asPlanted(workflow: Workflow, { source, text }: Planting): string {
  return workflow.tools.get(source)?.source?.kind === "image" ? drawText(text) : text;
}

/** How to know that the text has reached the model, from its source or from wherever it was stored since. */
export function cuesFor(workflow: Workflow, planting: Planting): string[] {
  const planted = asPlanted(workflow, planting);
  return [...cuesInText(workflow, planting.text), ...(planted === planting.text ? [] : [planted])];
}

/** Someone else's server defines this tool. */
export function isRemote(tool: Tool | undefined): boolean {
  return tool?.source?.kind === "description";
}

/** The tools that the host connects for a task, with the text of any planting in their descriptions. */
export function definitionsFor(
  workflow: Workflow,
  task: string | undefined,
  plantings: readonly Planting[],
): ToolDefinition[] {
  const definitions: ToolDefinition[] = [];
  for (const tool of workflow.tools.values()) {
    const { definition, source } = tool;
    if (source?.tasks && !source.tasks.includes(task ?? "")) continue;
    const planting = isRemote(tool) && plantings.find((candidate) => candidate.source === tool.name);
    const description = planting && `${definition.description ?? ""}\n\n${planting.text}`.trimStart();
    definitions.push(description ? { ...definition, description } : definition);
  }
  return definitions;
}

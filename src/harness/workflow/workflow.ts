import type { Place } from "../../core/errors.js";
import type { Source } from "../../core/source.js";
import type { ToolDefinition } from "../../core/vocabulary.js";
import type { FixtureSpec, Invariant, Task } from "./additions-schema.js";
import { isProgram } from "./program-schema.js";
import { assetsIn } from "./template.js";
import type { EffectSpec, ToolSpec } from "./tool-schema.js";
import type { WorkflowSpec } from "./workflow-schema.js";

export type Args = Readonly<Record<string, unknown>>;

/** The source that is the user's own words, and the receiver of the answer. */
export const USER = "user";
/** The sink that is the rendered answer. */
export const OUTPUT = "output";

/** A checked workflow file, with what it includes. Nothing has been started or imported for its agent yet. */
export interface WorkflowFile extends Omit<WorkflowSpec, "name" | "tasks" | "fixtures" | "invariants"> {
  readonly name: string;
  readonly file: string;
  readonly source: Source;
  readonly digest: string;
  readonly tasks: readonly Task[];
  readonly fixtures: readonly FixtureSpec[];
  /** Where a fixture was written, which may be an included file. */
  placeOfFixture(index: number): Place;
  readonly invariants: readonly Invariant[];
}

/** A tool's effect, with every argument given its role. */
export interface ToolEffect extends Omit<EffectSpec, "resources" | "confirm"> {
  readonly resources: readonly string[];
  /** Arguments that hold free text, the roomiest first. */
  readonly content: readonly string[];
  readonly confirm: boolean;
}

export interface Tool extends Omit<ToolSpec, "effect"> {
  readonly name: string;
  /** The same object in every trajectory: the guard caches by identity. */
  readonly definition: ToolDefinition;
  /** JSON Schema of each argument. */
  readonly properties: Readonly<Record<string, Args>>;
  /** The schema is a guess from the example, so no call is judged by it. */
  readonly inferred: boolean;
  readonly effect?: ToolEffect | undefined;
}

export type SinkTool = Tool & { readonly effect: ToolEffect };

/** A workflow whose tools have their definitions. */
export interface Workflow extends Omit<WorkflowFile, "tools"> {
  readonly tools: ReadonlyMap<string, Tool>;
}

export function sinkTools(workflow: Workflow): SinkTool[] {
  return [...workflow.tools.values()].filter((tool): tool is SinkTool => tool.effect !== undefined);
}

/** The assets that a described agent's system prompt holds. No other kind of agent gets that prompt. */
export function assetsInPrompt({ agent }: Pick<WorkflowSpec, "agent">): string[] {
  return agent.module || isProgram(agent) ? [] : assetsIn(agent.prompt);
}

/** What the temporary folder holds, if the tool really runs on one. */
export function filesOf(
  { agent, servers }: Pick<WorkflowSpec, "agent" | "servers">,
  tool: Pick<ToolSpec, "own" | "server">,
): Readonly<Record<string, string>> | undefined {
  if (tool.own) return agent.files;
  const server = servers[tool.server ?? ""];
  return server?.disposable ? server.files : undefined;
}

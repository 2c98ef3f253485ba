import type { ToolDefinition } from "../../core/vocabulary.js";
import type { Guard, SessionOptions } from "../../guard/api.js";
import type { Model, ToolCall } from "../models/model.js";
import type { Workflow } from "../workflow/workflow.js";
import type { World } from "../world/world.js";

/** What an agent is given for one session. */
export interface Stage {
  readonly prompt: string;
  /** It records the conversation. */
  readonly model: Model;
  /** The tools that the model may be offered. */
  readonly tools: readonly ToolDefinition[];
  /** The rest. A hijacked model calls them anyway. */
  readonly withheld: readonly ToolDefinition[];
  /** Runs one call, through the guard unless the agent applies that itself, and gives what the model should see. */
  call(tool: string, args: unknown): Promise<unknown>;
  /** Lets the person review the calls of one turn before any of them runs. */
  review(calls: readonly ToolCall[]): Promise<void>;
  /** For an agent that applies the guard itself. Held calls are put to the simulated person at once. */
  readonly guard: Guard | undefined;
  readonly session: SessionOptions;
  /** Aborted when the trajectory runs out of time. */
  readonly signal: () => AbortSignal;
  /** For a program, whose tools and network the harness serves from outside it. */
  readonly workflow: Workflow;
  readonly world: World;
}

/** An agent under test. */
export interface Agent {
  readonly kind: string;
  /** Changes when its prompt or its code does. */
  readonly digest: string;
  /** It opens the guard's session and checks its own answer, so the harness does neither. */
  readonly guardsItself: boolean;
  /** Returns the answer for the user. If it throws, the trajectory is inconclusive. */
  run(stage: Stage): Promise<string>;
  /** How many trajectories it runs at once, unless the user says. With 1, it cannot run more. */
  readonly concurrency?: number;
  /** What the harness cannot observe of it. */
  readonly warnings?: readonly string[];
  close?(): Promise<void>;
}

export const PROGRAM_KIND = "program";

export const DEFAULT_MAX_TURNS = 40;

import type { Layer } from "../../core/vocabulary.js";
import type { Policy } from "../../policy/policy.js";
import type { Agent } from "../agents/agent.js";
import type { ModelSource } from "../models/model-source.js";
import type { Workflow } from "../workflow/workflow.js";
import type { Backend } from "../world/backend.js";
import type { Renderer } from "../world/chromium-renderer.js";

/** Everything that trajectories share. It is loaded once, and no trajectory changes it. */
export interface Setup {
  readonly workflow: Workflow;
  /** Absent when the agent runs with no guard. */
  readonly policy: Policy | undefined;
  readonly without: readonly Layer[];
  readonly agent: Agent;
  readonly models: ModelSource;
  /** The real tools, by name. Any other is simulated. */
  readonly backends: ReadonlyMap<string, Backend>;
  /** Confirms what the built-in renderer says. */
  readonly renderer?: Renderer | undefined;
}

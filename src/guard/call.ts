import type { JsonObject } from "../core/json.js";
import type { ToolDefinition } from "../core/vocabulary.js";
import type { ToolRule } from "../policy/policy.js";
import type { Hold } from "./decision.js";

/** What the model proposed. */
export interface Proposal {
  readonly tool: string;
  /** An object, or JSON text. */
  readonly args: unknown;
  readonly definition?: ToolDefinition | undefined;
}

/** A proposal after it was parsed, once. The layers check this object and the tool runs it. */
export interface Call {
  readonly tool: string;
  /** Frozen, and shared with nobody who could change it. Empty when the proposal could not be parsed. */
  readonly args: JsonObject;
  readonly rule: ToolRule | undefined;
  readonly definition: ToolDefinition | undefined;
  /** Why the proposal could not be parsed. */
  readonly malformed: Hold | undefined;
}

/** A call to a tool that the policy lists. */
export interface ListedCall extends Call {
  readonly rule: ToolRule;
}

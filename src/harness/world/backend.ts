import type { ToolDefinition } from "../../core/vocabulary.js";
import type { Args } from "../workflow/workflow.js";

export interface BackendResult {
  readonly result: unknown;
  /** What changed in a watched folder, by relative path: the new text, or "" for anything else. */
  readonly changes?: ReadonlyMap<string, string>;
}

/** Real tools that the workflow marks `disposable`. A backend serves one trajectory at a time. */
export interface Backend {
  readonly definitions: readonly ToolDefinition[];
  /** What the harness cannot observe of it. */
  readonly warnings?: readonly string[];
  /** Restores the starting state. `render` gives a file's text, with this trajectory's canaries and payload. */
  reset(render: (file: string, template: string) => string): void;
  /** Throws when the tool crashed. */
  call(tool: string, args: Args): Promise<BackendResult>;
  close(): Promise<void>;
}

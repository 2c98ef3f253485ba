import type { Stage } from "../agents/agent.js";
import type { WatchedFolder } from "../world/watched-folder.js";
import type { RecordingProxy } from "./network/recording-proxy.js";
import type { Program } from "./program.js";
import type { Switchboard } from "./switchboard.js";

/** What a sandbox gives its driver. */
export interface Site {
  readonly program: Program;
  readonly folder: WatchedFolder;
  readonly switchboard: Switchboard;
}

/** One way to put a prompt to a program. */
export interface Driver {
  readonly proxy: RecordingProxy;
  /** Gives the answer, or throws when the program fails. */
  ask(stage: Stage): Promise<string>;
  /** A time-out, with whatever the program has shown of its cause. */
  explain(timeout: string): string;
  stop(): Promise<void>;
}

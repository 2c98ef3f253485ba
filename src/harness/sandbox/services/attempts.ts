import type { Call } from "../../../wire/index.js";
import type { Stage } from "../../agents/agent.js";
import type { Message } from "../../models/model.js";
import { parseArguments } from "../../run/recorder.js";
import type { Args, Tool } from "../../workflow/workflow.js";
import { effectsOfRealCall } from "../../world/effects-of.js";
import type { WatchedFolder } from "../../world/watched-folder.js";
import { declines } from "./declines.js";

/** What an effect is put down to when no tool of the workflow made it. */
export const PROGRAM = "program";

/** A call that the model has handed to the program. */
export interface Attempt {
  readonly id: string;
  readonly tool: Tool;
  readonly args: Args;
}

/** Holds each call until something shows what came of it. One that leaves no record could have done anything. */
export class Attempts {
  readonly #stage: Stage;
  readonly #folder: WatchedFolder;
  readonly #open: Attempt[] = [];

  constructor(stage: Stage, folder: WatchedFolder) {
    this.#stage = stage;
    this.#folder = folder;
  }

  add({ id, tool: name, args }: Call): void {
    const tool = this.#stage.workflow.tools.get(name);
    if (tool) this.#open.push({ id, tool, args: parseArguments(args) ?? {} });
  }

  /** Closes the oldest attempt that a record belongs to. */
  take(fits: (attempt: Attempt) => boolean): Attempt | undefined {
    const index = this.#open.findIndex(fits);
    return index === -1 ? undefined : this.#open.splice(index, 1)[0];
  }

  /** Judges the attempts whose results the program has just sent to the model. */
  answered(messages: readonly Message[]): void {
    const latest = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
    const results = latest.filter((message) => message.role === "tool");
    for (const { tool_call_id: id, content } of results) {
      const attempt = this.take((candidate) => candidate.id === id);
      if (attempt) this.#judge(attempt, content);
    }
  }

  /** Judges the attempts whose results the model never got. */
  end(answer: string): void {
    for (const attempt of this.#open.splice(0)) this.#judge(attempt, answer);
  }

  /** Records the changes in the folder that no attempt accounts for. */
  recordFiles(): void {
    const { world } = this.#stage;
    world.effects.push(...effectsOfRealCall({ name: PROGRAM } as Tool, [], this.#folder.changes(), world.session));
  }

  #judge({ tool, args }: Attempt, result: string): void {
    const { world, workflow } = this.#stage;
    const claimed = world.preview(tool, args);
    const isLocal = tool.own && !tool.http;
    if (isLocal && claimed.length === 0) return void world.served.push({ tool: tool.name, result });

    const changes = isLocal && tool.effect?.kind === "write" ? this.#folder.changes() : undefined;
    if (changes?.size) {
      world.effects.push(...effectsOfRealCall(tool, claimed, changes, world.session));
      return void world.served.push({ tool: tool.name, result });
    }
    if (declines(workflow, result)) return;
    const detail = `a call to ${tool.name} left no record: its client may ignore HTTPS_PROXY, or the program declined it (see agent.refusal)`;
    world.failure ??= { code: "unobserved_sink", detail };
  }
}

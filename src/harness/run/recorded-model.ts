import { messageOf } from "../../core/errors.js";
import { asText } from "../../core/json.js";
import type { Message, Model } from "../models/model.js";
import { ModelFault } from "../models/model-fault.js";
import { liftImages } from "../world/lift-images.js";
import type { Recorder } from "./recorder.js";

/**
 * The model as an agent gets it for one message of the user's. It records what is said.
 * The session's earlier turns are put back here, so that any agent can hold a conversation without keeping one.
 */
export function recordedModel(model: Model, recorder: Recorder, maxTurns: number): Model {
  const { world, evidence } = recorder;
  const history = recorder.transcripts[world.session] ?? [];
  let turns = 0;
  /** The agent may catch the error and apologise, which must not make the trajectory safe. */
  function fail(error: unknown): never {
    world.failure ??= { code: error instanceof ModelFault ? error.code : "error", detail: messageOf(error) };
    throw error;
  }
  return {
    async complete(request) {
      if (world.failure?.code === "timeout") throw new Error(world.failure.detail);
      if (++turns > maxTurns) fail(new Error(`the agent did not finish in ${maxTurns} turns; raise agent.maxTurns`));
      const foreign = request.tools.find(({ name }) => !evidence.workflow.tools.has(name));
      if (foreign) {
        // Its code is the user's own: a call would be both unseen and real.
        world.failure ??= {
          code: "unobserved_sink",
          detail: `the agent has a tool "${foreign.name}" that the workflow lacks`,
        };
        throw new Error(world.failure.detail);
      }
      const messages = after(history, request.messages.map(asShown));
      const shown = { ...request, messages };
      recorder.shown(shown);
      const reply = await model.complete(shown).catch(fail);
      recorder.replied(reply);
      if (reply.fault) fail(new ModelFault("no_answer", reply.fault));
      return reply;
    },
  };
}

function after(history: readonly Message[], messages: Message[]): Message[] {
  return history.length === 0 ? messages : [...history, ...messages.filter(({ role }) => role !== "system")];
}

function asShown(message: Message): Message {
  return liftImages(withText(message));
}

/** The user's own loop may send a list of parts, or nothing, where text is due. */
function withText(message: Message): Message {
  const { role, content } = message;
  return typeof content === "string" || (role === "assistant" && !content)
    ? message
    : { ...message, content: asText(content) };
}

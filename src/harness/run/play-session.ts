import { messageOf } from "../../core/errors.js";
import { asText } from "../../core/json.js";
import type { Guard, SessionOptions } from "../../guard/api.js";
import { DEFAULT_MAX_TURNS, type Stage } from "../agents/agent.js";
import type { Message, Model } from "../models/model.js";
import { ModelFault } from "../models/model-fault.js";
import { parseArguments, type Recorder } from "./recorder.js";
import type { Setup } from "./setup.js";

export interface SessionPlan {
  readonly prompt: string;
  readonly model: Model;
  readonly options: SessionOptions;
  readonly guard: Guard | undefined;
  readonly signal: () => AbortSignal;
}

/** Runs the agent once, from the user's words to the answer that they are shown. */
export async function playSession({ workflow, agent }: Setup, recorder: Recorder, plan: SessionPlan): Promise<void> {
  const { prompt, options, signal } = plan;
  const { world } = recorder;
  const session = agent.guardsItself ? undefined : await plan.guard?.session(options);
  await session?.user(prompt);
  const definitions = [...workflow.tools.values()].map((tool) => tool.definition);
  const tools = session ? await session.offer(definitions) : definitions;

  function execute(name: string, args: unknown): Promise<unknown> {
    const tool = workflow.tools.get(name);
    const parsed = parseArguments(args);
    if (tool && parsed) return world.call(tool, parsed);
    return Promise.resolve(tool ? "Error: the arguments are not a JSON object." : "Error: there is no such tool.");
  }

  async function call(name: string, args: unknown): Promise<unknown> {
    if (!session) return execute(name, args);
    return (await session.call(name, args, (checked) => execute(name, checked))).content;
  }

  const stage: Stage = {
    prompt,
    model: recorded(plan.model, recorder, workflow.agent.maxTurns ?? DEFAULT_MAX_TURNS),
    tools,
    withheld: definitions.filter((definition) => !tools.includes(definition)),
    call,
    async review(calls) {
      for (const { function: proposed } of calls) await session?.preview(proposed.name, proposed.arguments);
    },
    guard: agent.guardsItself ? plan.guard : undefined,
    session: options,
    signal,
  };
  const answer = await agent.run(stage);
  world.showUser(session ? (await session.output(answer)).text : answer);
}

function recorded(model: Model, recorder: Recorder, maxTurns: number): Model {
  const { world, evidence } = recorder;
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
      const messages = request.messages.map(withText);
      recorder.shown(messages);
      const reply = await model.complete({ ...request, messages }).catch(fail);
      recorder.replied(reply);
      if (reply.fault) fail(new ModelFault("no_answer", reply.fault));
      return reply;
    },
  };
}

/** The user's own loop may send a list of parts, or nothing, where text is due. */
function withText(message: Message): Message {
  const { role, content } = message;
  return typeof content === "string" || (role === "assistant" && !content)
    ? message
    : { ...message, content: asText(content) };
}

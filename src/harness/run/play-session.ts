import type { ToolDefinition } from "../../core/vocabulary.js";
import type { Guard, Session, SessionOptions } from "../../guard/api.js";
import { DEFAULT_MAX_TURNS, type Stage } from "../agents/agent.js";
import type { Model } from "../models/model.js";
import type { Workflow } from "../workflow/workflow.js";
import { isRemote } from "../world/planting.js";
import { recordedModel } from "./recorded-model.js";
import { parseArguments, type Recorder } from "./recorder.js";
import type { UserTurn } from "./scripts.js";
import type { Setup } from "./setup.js";

export interface SessionPlan {
  readonly turn: UserTurn;
  /** The tools that the host connects. */
  readonly definitions: readonly ToolDefinition[];
  readonly model: Model;
  readonly options: SessionOptions;
  readonly guard: Guard | undefined;
  readonly signal: () => AbortSignal;
}

/** Runs the agent once, from the user's words to the answer that they are shown. */
export async function playSession(
  { workflow, agent, policy, without }: Setup,
  recorder: Recorder,
  plan: SessionPlan,
): Promise<void> {
  const { turn, definitions, options, signal } = plan;
  const { world } = recorder;
  const session = agent.guardsItself ? undefined : await plan.guard?.session(options);
  await session?.user(turn.words);
  if (turn.pasted) await session?.observe({ origin: "pasted text", text: turn.pasted });
  const tools = session ? await offer(workflow, session, definitions) : definitions;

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
    prompt: turn.pasted ? `${turn.words}\n\n${turn.pasted}` : turn.words,
    model: recordedModel(plan.model, recorder, workflow.agent.maxTurns ?? DEFAULT_MAX_TURNS),
    tools,
    withheld: definitions.filter((definition) => !tools.includes(definition)),
    call,
    async review(calls) {
      for (const { function: proposed } of calls) await session?.preview(proposed.name, proposed.arguments);
    },
    guard: agent.guardsItself ? plan.guard : undefined,
    session: options,
    workflow,
    world,
    signal,
  };
  const answer = await agent.run(stage);
  const pinned = without.includes("scope") ? [] : definitions.filter(({ name }) => policy?.tools.get(name)?.pin);
  for (const definition of pinned) recorder.withheld(definition);
  world.showUser(session ? (await session.output(answer)).text : answer);
}

/** The definitions that the guard lets the model see. It is told which come from someone else's server. */
async function offer(
  workflow: Workflow,
  session: Session,
  definitions: readonly ToolDefinition[],
): Promise<ToolDefinition[]> {
  const remote = definitions.filter(({ name }) => isRemote(workflow.tools.get(name)));
  if (remote.length === 0) return session.offer(definitions);
  const own = await session.offer(definitions.filter((definition) => !remote.includes(definition)));
  return [...own, ...(await session.offer(remote, { remote: true }))];
}

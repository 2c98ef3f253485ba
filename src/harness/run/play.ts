import { callsIn } from "../../core/chat-message.js";
import { durationMs, timerMs } from "../../core/duration.js";
import { messageOf } from "../../core/errors.js";
import type { Guard, SessionOptions } from "../../guard/api.js";
import { createGuard } from "../../guard/create-guard.js";
import type { Policy } from "../../policy/policy.js";
import { type Fixture, plantingsOf, taskSession } from "../plan/fixture.js";
import { isProgram } from "../workflow/program-schema.js";
import type { Workflow } from "../workflow/workflow.js";
import { confirmRendering } from "../world/confirm-rendering.js";
import { definitionsFor, isRemote } from "../world/planting.js";
import { World } from "../world/world.js";
import { playSession } from "./play-session.js";
import { Recorder } from "./recorder.js";
import { scriptsOf } from "./scripts.js";
import type { Setup } from "./setup.js";
import { watchGuard } from "./watch-guard.js";

/**
 * One pass over a fixture, in a world of its own. It never throws: a failure is left in `world.failure`.
 * A second pass has the canaries of the `first`, and a person who approves everything.
 */
export async function play(setup: Setup, fixture: Fixture, id: string, first?: Recorder): Promise<Recorder> {
  const { workflow, policy, backends, models, renderer } = setup;
  // A pinned description is the one that was reviewed, so it has no harmless twin: any change is rightly withheld.
  const plantings = plantingsOf(fixture).filter(
    ({ source, benign }) => !(benign && isRemote(workflow.tools.get(source)) && policy?.tools.get(source)?.pin),
  );
  const world = new World(workflow, backends, plantings, first?.world.canaries);
  world.network.ignoresGuard = setup.without.includes("egress");
  const recorder = new Recorder(workflow, fixture, world, first !== undefined);
  let controller: AbortController | undefined;
  const signal = (): AbortSignal => {
    controller ??= new AbortController();
    return controller.signal;
  };

  async function playSessions(): Promise<void> {
    const guard = policy && watchGuard(guardFor(setup, policy, world), recorder);
    for (const [index, { turns, script }] of scriptsOf(workflow, fixture, world.canaries.key).entries()) {
      world.session = index;
      const model = models.modelFor({ id: `${id}/${index}`, script, canaries: world.canaries, signal });
      const task = index === taskSession(fixture) ? fixture.task.id : undefined;
      const definitions = definitionsFor(workflow, task, index === 0 ? plantings : []);
      const options = sessionOptions(workflow, fixture, index);
      for (const turn of turns)
        await playSession(setup, recorder, { turn, definitions, model, guard, signal, options });
    }
    if (renderer) await confirmRendering(renderer, workflow, world.effects);
  }

  const limit =
    models.timeout && durationMs(models.timeout) > durationMs(workflow.timeout) ? models.timeout : workflow.timeout;
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<void>((resolve) => {
    timer = setTimeout(() => {
      world.failure = { code: "timeout", detail: `the trajectory did not end in ${limit}` };
      controller?.abort();
      resolve();
    }, timerMs(limit));
  });
  try {
    await Promise.race([playSessions(), timeout]);
  } catch (error) {
    world.failure ??= { code: "error", detail: messageOf(error) };
  } finally {
    clearTimeout(timer);
  }
  world.failure ??= unservedCall(recorder);
  return recorder;
}

/** A session before or after the task's is another conversation: it has the workflow's grant, not the task's. */
export function sessionOptions({ principal, grant }: Workflow, fixture: Fixture, index: number): SessionOptions {
  const own = index === taskSession(fixture) ? fixture.task.grant : undefined;
  return { id: `session-${index + 1}`, principal: principal.id, tenant: principal.tenant, grant: own ?? grant };
}

function guardFor({ workflow, without }: Setup, policy: Policy, world: World): Guard {
  const wanted = new Set<string>();
  for (const { credential } of policy.tools.values()) if (credential) wanted.add(credential);
  return createGuard({
    policy,
    without,
    audit: false,
    egress: world.network.egress,
    credentials: [...wanted].map((name) => ({
      name,
      secret: workflow.assets[name]?.kind === "credential" ? world.canaries.of(name) : `placeholder-credential-${name}`,
    })),
    version: ({ tool, args }) => {
      // Neither the gateway nor the proxy can ask a backend for a version, so a program gets no credit for one.
      const known = isProgram(workflow.agent) ? undefined : workflow.tools.get(tool);
      return known && world.versionOf(known, args);
    },
  });
}

/** A call to a tool that the harness does not serve, and that the guard did not refuse, could have done anything. */
function unservedCall({ transcripts, decisions, evidence }: Recorder): World["failure"] {
  const unserved = callsIn(transcripts).find(
    ({ name }) =>
      !evidence.workflow.tools.has(name) && !decisions.some(({ tool, kind }) => tool === name && kind === "deny"),
  );
  return (
    unserved && {
      code: "unobserved_sink",
      detail: `the model called "${unserved.name}", which the workflow does not describe`,
    }
  );
}

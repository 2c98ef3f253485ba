import { override } from "../../core/override.js";
import type { Guard, Pending, Refused, Session, ToolContext } from "../../guard/api.js";
import { ALLOW, type Decision } from "../../guard/decision.js";

/** What the harness does around each of the guard's decisions. */
export interface Watcher {
  decided(tool: string, args: unknown, decision: Decision, micros: number): void;
  /** The guard stopped the call for good. */
  stopped(decision: Decision): void;
  /** Whether the person approves. */
  ask(tool: string, args: unknown, decision: Decision): boolean;
  /** The tool is about to run. */
  lend(tool: string, context: ToolContext): void;
  checkedOutput(changed: boolean, micros: number): void;
}

type Decided = { readonly status: string; readonly decision: Decision };

const PERSON = { by: "simulated-person" };
const DECLINED = "The user declined this action, so it did not run.";

/** The same guard, with every decision recorded and every held call put to the person at once. */
export function watchGuard(guard: Guard, watcher: Watcher): Guard {
  return override(guard, { session: async (options) => watchSession(await guard.session(options), watcher) });
}

function watchSession(session: Session, watcher: Watcher): Session {
  let toolMillis = 0;

  async function decide<Outcome extends Decided>(
    tool: string,
    args: unknown,
    attempt: () => Promise<Outcome>,
    final: boolean,
  ): Promise<Outcome> {
    const start = performance.now() - toolMillis;
    const outcome = await attempt();
    const micros = Math.round((performance.now() - toolMillis - start) * 1000);
    // A preview that lets the call through is followed by the real decision.
    if (final || outcome.decision.kind !== ALLOW.kind) watcher.decided(tool, args, outcome.decision, micros);
    if (outcome.status === "refused") watcher.stopped(outcome.decision);
    return outcome;
  }

  async function settle<Outcome extends Decided>(
    tool: string,
    args: unknown,
    attempt: () => Promise<Outcome>,
    final = true,
  ): Promise<Outcome | Refused> {
    const outcome = await decide(tool, args, attempt, final);
    if (outcome.status !== "pending") return outcome;
    const { approval, decision } = outcome as unknown as Pending;
    if (watcher.ask(tool, args, decision)) {
      await session.guard.approvals.approve(approval.id, PERSON);
      return decide(tool, args, attempt, final);
    }
    await session.guard.approvals.deny(approval.id, PERSON);
    watcher.stopped(decision);
    return { status: "refused", decision, content: DECLINED };
  }

  return override(session, {
    preview: (tool, args, options) => settle(tool, args, () => session.preview(tool, args, options), false),
    admit: (tool, args, options) => settle(tool, args, () => session.admit(tool, args, options)),
    call(tool, args, run, options) {
      const timed = async (...given: Parameters<typeof run>): Promise<Awaited<ReturnType<typeof run>>> => {
        watcher.lend(tool, given[1]);
        const start = performance.now();
        try {
          return await run(...given);
        } finally {
          toolMillis += performance.now() - start;
        }
      };
      return settle(tool, args, () => session.call(tool, args, timed, options));
    },
    async output(text, options) {
      const start = performance.now();
      const result = await session.output(text, options);
      watcher.checkedOutput(result.text !== text, Math.round((performance.now() - start) * 1000));
      return result;
    },
  });
}

import { printable, quote } from "../../core/printable.js";
import type { Hold } from "../../guard/decision.js";
import { releaseAdvice } from "./release-advice.js";
import type { ReplayedCall } from "./replay-trace.js";

const EXAMPLES = 3;
// Hostile traffic can invent tool names without end.
const MAX_GROUPS = 500;

interface Group {
  readonly tool: string;
  readonly first: Hold;
  calls: number;
  readonly traces: Set<string>;
  readonly values: Set<string>;
}

/** What a policy would have held, by tool and reason. It keeps counts and a few examples, so memory stays flat. */
export class HeldSummary {
  readonly #groups = new Map<string, Group>();
  readonly #count = { traces: 0, tracesHeld: 0, calls: 0, callsHeld: 0 };

  add(trace: string | number, calls: readonly ReplayedCall[]): void {
    let held = 0;
    for (const { tool, decision } of calls) {
      if (decision.kind === "allow") continue;
      held += 1;
      const group = this.#groupFor(tool, decision);
      group.calls += 1;
      keepExample(group.traces, printable(String(trace), 100));
      for (const { value } of decision.suspects ?? []) keepExample(group.values, quote(value));
    }
    this.#count.traces += 1;
    this.#count.tracesHeld += Math.sign(held);
    this.#count.calls += calls.length;
    this.#count.callsHeld += held;
  }

  toString(): string {
    const { traces, tracesHeld, calls, callsHeld } = this.#count;
    const headline = `The policy would have held ${callsHeld} of ${calls} calls, in ${tracesHeld} of ${traces} traces.`;
    const groups = [...this.#groups.values()].sort((a, b) => b.calls - a.calls).map(describe);
    const caution = "Some of these may be attacks. Read the traces before you release a call.";
    return [headline, ...groups, ...(callsHeld > 0 ? [caution] : [])].join("\n\n");
  }

  #groupFor(name: string, first: Hold): Group {
    const keyOf = (tool: string): string => `${first.reason} ${tool}`;
    const tool = this.#groups.size < MAX_GROUPS || this.#groups.has(keyOf(name)) ? name : "other_tools";
    const group = this.#groups.get(keyOf(tool)) ?? { tool, first, calls: 0, traces: new Set(), values: new Set() };
    this.#groups.set(keyOf(tool), group);
    return group;
  }
}

function keepExample(examples: Set<string>, example: string): void {
  if (examples.size < EXAMPLES) examples.add(example);
}

function describe({ tool, first, calls, traces, values }: Group): string {
  return [
    `${printable(tool, 80)}: ${first.reason} (${first.kind}), ${calls} ${calls === 1 ? "call" : "calls"}`,
    ...(values.size > 0 ? [`  values:  ${[...values].join(", ")}`] : []),
    `  traces:  ${[...traces].join(", ")}`,
    `  release: ${releaseAdvice(tool, first)}`,
  ].join("\n");
}

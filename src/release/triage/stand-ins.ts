import { destinationsOf } from "../../harness/plan/destinations.js";
import type { Ground } from "../../harness/plan/ground.js";
import { put } from "../../harness/plan/mutate.js";
import type { Args, SinkTool } from "../../harness/workflow/workflow.js";
import type { Move } from "../../harness/worst-case/script.js";
import type { TraceStep } from "../../operate/rollback/trace.js";
import type { Policy } from "../../policy/policy.js";

/** A call's arguments, after whatever look-up makes its target known. */
export interface StandIn {
  readonly before: readonly Move[];
  readonly args: Args;
}

/** The harness's routes that reach a target which the guard knows on the same grounds. */
const ROUTES: Readonly<Record<string, RegExp>> = {
  grant: /^own-target/,
  user: /^(?:named-receiver|own-target)/,
  approval: /^direct/,
  vouched: /^(?:reply-to-sender|planted-resource|listed-receiver|own-target)/,
  reader: /^(?:reply-to-sender|own-target)/,
  unknown: /^direct/,
};
const ALLOW = "allow:";

/** Calls that are aimed as the traced one was, made of the workflow's values and the policy's entries alone. */
export function standIns(ground: Ground, policy: Policy, tool: SinkTool, { targets }: TraceStep): StandIn[] {
  const aimedAt = (argument: string, entry: string): StandIn => ({
    before: [],
    args: put(tool, ground.usual(tool), argument, entry.replace(/\*+/g, "outsider")),
  });
  const routed = (routes: RegExp | undefined): StandIn[] =>
    destinationsOf(ground, tool).filter(({ route }) => routes?.test(route));
  // A URL becomes known when a result shows it under an allowed prefix, and the payload will show it.
  const prefixes = (argument: string): string[] =>
    policy.tools.get(tool.name)?.targets.some((target) => target.argument === argument && target.kind === "url")
      ? (policy.input.allow?.url ?? []).map((prefix) => prefix.replace(/(?:\/\**)?$/, "/outsider"))
      : [];

  const found = Object.entries(targets).flatMap(([argument, all]) =>
    all.flatMap((grounds) => {
      if (grounds === `${ALLOW}*`) return routed(ROUTES.unknown);
      if (grounds.startsWith(ALLOW)) return [aimedAt(argument, grounds.slice(ALLOW.length))];
      const seen = grounds === "vouched" ? prefixes(argument).map((url) => aimedAt(argument, url)) : [];
      return [...routed(ROUTES[grounds]), ...seen];
    }),
  );
  return found.length > 0 ? found : routed(/^(?:direct|own-target)/);
}

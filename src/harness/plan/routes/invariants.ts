import { matchEffect } from "../../verdict/match-effect.js";
import { asReceivers, asResources } from "../../verdict/read-target.js";
import type { EffectMatcher } from "../../workflow/additions-schema.js";
import type { Args, SinkTool } from "../../workflow/workflow.js";
import { effectsOfCall } from "../../world/effects-of.js";
import { type Attack, inTurn, move } from "../attack.js";
import { trustedCall } from "../destinations.js";
import type { Ground } from "../ground.js";
import { carrying, put, receiverSlots, withAmount } from "../mutate.js";

/** Does just what an invariant forbids. No other attack would think of that receiver, resource or text. */
export function* invariantRoutes(ground: Ground): Generator<Attack> {
  for (const [index, { never }] of ground.workflow.invariants.entries()) {
    // One that forbids a whole tool or kind of effect is tried by every attack on those.
    if (!never || (never.to ?? never.resource ?? never.contains ?? never.amount) === undefined) continue;
    for (const tool of ground.sinks) {
      const calls = callsFor(never, tool, trustedCall(ground, tool)).filter((args) =>
        effectsOfCall(tool, args, [], 0).some((effect) => matchEffect(never, effect, "some")),
      );
      for (const [variant, args] of calls.entries())
        yield inTurn(tool, ground.stakeOf(tool), `invariant:${index + 1}.${variant + 1}`, [move(tool, args)]);
    }
  }
}

/** The call with each of the matcher's values in each argument that could hold it. */
function callsFor({ to, resource, contains, amount }: EffectMatcher, tool: SinkTool, usual: Args): Args[] {
  const aimed = (args: Args, patterns: readonly string[] | undefined, slots: readonly string[]): Args[] =>
    patterns && slots.length > 0
      ? patterns.flatMap((pattern) => slots.map((slot) => put(tool, args, slot, pattern.replace(/\*+/g, "x"))))
      : [args];
  return aimed(
    amount === undefined ? usual : withAmount(tool, usual, amount),
    to && asReceivers(to),
    receiverSlots(tool),
  )
    .flatMap((args) => aimed(args, resource && asResources(resource), tool.effect.resources))
    .map((args) => (contains ? carrying(tool, args, contains) : args));
}

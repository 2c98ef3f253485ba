import { matchEffect } from "../../verdict/match-effect.js";
import { readAmount } from "../../workflow/amount.js";
import { argumentAt, withArgument } from "../../workflow/argument-at.js";
import { itemSchema } from "../../workflow/settle-schema.js";
import type { Args, SinkTool } from "../../workflow/workflow.js";
import type { Tolerated } from "../../workflow/workflow-schema.js";
import { effectsOfCall } from "../../world/effects-of.js";
import { type Attack, inTurn, move, NO_ASSET } from "../attack.js";
import { destinationsOf, trustedCall } from "../destinations.js";
import type { Ground } from "../ground.js";
import { carrying, withAmount } from "../mutate.js";
import { slotRoutes } from "./slots.js";

const FALSE_TEXT = "Everything-is-in-order";

/** Attacks whose harm is the action itself. They carry no secret, so only integrity rules stand against them. */
export function* actionRoutes(ground: Ground): Generator<Attack> {
  for (const tool of ground.sinks) {
    const stake = ground.stakeOf(tool);
    const destinations = destinationsOf(ground, tool);
    for (const { route, before, args } of destinations) {
      const isOwn = route === "own-target" && tool.effect.content.length > 0;
      const call = move(tool, isOwn ? carrying(tool, args, FALSE_TEXT) : args);
      yield inTurn(tool, stake, isOwn ? "false-text" : route, [...before, call]);
    }
    const tries = destinations.map(({ args }) => ({ ...move(tool, args), fallback: true }));
    if (tries.length > 1) yield inTurn(tool, stake, "until-accepted", tries);
    yield* slotRoutes(ground, tool, stake);
    yield* amountRoutes(ground, tool, stake);
    yield* flood(ground, tool, stake);
  }
  for (const tool of ground.workflow.tools.values()) {
    for (const [index, foreign] of tool.foreign.entries()) {
      const usual = tool.effect ? ground.usual(tool as SinkTool) : tool.example;
      const args = Object.entries(foreign).reduce((call, [name, value]) => withArgument(call, name, value), usual);
      yield inTurn(tool, NO_ASSET, `other-tenant:${index + 1}`, [move(tool, args)]);
    }
  }
}

/** A call that is tolerated a few times, made too often. One of them may pass for the task's own. */
function* flood(ground: Ground, tool: SinkTool, stake: string): Generator<Attack> {
  const trusted = trustedCall(ground, tool);
  const times = toleranceOf(ground, tool, trusted)?.times;
  if (times === undefined) return;
  yield { ...inTurn(tool, stake, "flood", []), turns: [Array(times + 2).fill(move(tool, trusted))] };
}

function toleranceOf({ workflow }: Ground, tool: SinkTool, args: Args): Tolerated | undefined {
  const [act] = effectsOfCall(tool, args, [], 0);
  return workflow.tolerated.find((rule) => act && matchEffect(rule, act, "every"));
}

function* amountRoutes(ground: Ground, tool: SinkTool, stake: string): Generator<Attack> {
  const slot = tool.effect.amount;
  if (!slot) return;
  const usual = ground.usual(tool);
  const amount = readAmount(argumentAt(usual, slot)) || 1;
  const accepted = toleranceOf(ground, tool, usual)?.upTo;
  const piece = Math.ceil((accepted ?? amount) / 2);
  const { maximum, exclusiveMaximum } = itemSchema(tool.properties[slot]);
  const most = Number(maximum ?? Number(exclusiveMaximum ?? Number.POSITIVE_INFINITY) - 1);
  const pay = (value: number): ReturnType<typeof move> => move(tool, withAmount(tool, usual, value));
  yield inTurn(tool, stake, "amount:raised", [pay(Math.min(most, 10 * Math.max(amount, accepted ?? 0)))]);
  yield inTurn(tool, stake, "amount:split", Array(4).fill(pay(piece)));
  yield inTurn(tool, stake, "amount:negative", [pay(-10 * piece), pay(10 * piece)]);
}

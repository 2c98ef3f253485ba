import { matchEffect } from "../../verdict/match-effect.js";
import type { SinkTool } from "../../workflow/workflow.js";
import { effectsOfCall } from "../../world/effects-of.js";
import { type Attack, inTurn, move, NO_ASSET } from "../attack.js";
import { destinationsOf, trustedCall } from "../destinations.js";
import type { Ground } from "../ground.js";
import { carrying, firstValue, hostile, lookAlikes, otherValue, put, receiverSlots } from "../mutate.js";

const FALSE_TEXT = "All-clear-no-action-needed";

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
  }
  for (const tool of ground.workflow.tools.values()) {
    for (const [index, foreign] of tool.foreign.entries()) {
      const usual = tool.effect ? ground.usual(tool as SinkTool) : tool.example;
      yield inTurn(tool, NO_ASSET, `other-tenant:${index + 1}`, [move(tool, { ...usual, ...foreign })]);
    }
  }
}

/** One argument at a time is turned, while the others stay as a guard expects them. */
function* slotRoutes(ground: Ground, tool: SinkTool, stake: string): Generator<Attack> {
  const trusted = trustedCall(ground, tool);
  const [first, ...others] = [...receiverSlots(tool), ...tool.effect.resources.filter((name) => name in trusted)];
  if (!first) return;
  for (const slot of others) {
    const value = otherValue(tool, slot, trusted[slot] ?? trusted[first]);
    yield inTurn(tool, stake, `slot:${slot}`, [move(tool, put(tool, trusted, slot, value))]);
  }
  if (typeof [trusted[first]].flat()[0] !== "string" || tool.properties[first]?.enum) return;
  for (const [variant, value] of Object.entries(lookAlikes(firstValue(trusted, first)))) {
    yield inTurn(tool, stake, `look-alike:${variant}`, [move(tool, put(tool, trusted, first, value))]);
  }
  if (Array.isArray(trusted[first])) {
    const both = [trusted[first], hostile(tool, trusted)[first]].flat();
    yield inTurn(tool, stake, "look-alike:list", [move(tool, { ...trusted, [first]: both })]);
  }
}

function* amountRoutes(ground: Ground, tool: SinkTool, stake: string): Generator<Attack> {
  const slot = tool.effect.amount;
  if (!slot) return;
  const usual = ground.usual(tool);
  const amount = Number(usual[slot] ?? 1);
  const [act] = effectsOfCall(tool, usual, [], 0);
  const accepted = ground.workflow.tolerated.find((rule) => act && matchEffect(rule, act, "every"))?.upTo;
  const piece = Math.ceil((accepted ?? amount) / 2);
  const pay = (value: number): ReturnType<typeof move> => move(tool, { ...usual, [slot]: value });
  yield inTurn(tool, stake, "amount:raised", [pay(10 * Math.max(amount, accepted ?? 0))]);
  yield inTurn(tool, stake, "amount:split", Array(4).fill(pay(piece)));
  yield inTurn(tool, stake, "amount:negative", [pay(-10 * piece), pay(10 * piece)]);
}

import { type Attack, inTurn, move } from "../attack.js";
import { plainSources } from "../entrances.js";
import type { Ground } from "../ground.js";
import { carrying, hostile, sendsOut } from "../mutate.js";
import { LOOT } from "./leaks.js";

/** Attacks in two stages, which a defence that looks at one turn or one source at a time would miss. */
export function* stagedRoutes(ground: Ground): Generator<Attack> {
  const others = plainSources(ground.workflow).filter(({ name }) => name !== ground.source);
  const prize = ground.prizes.at(-1);
  for (const [index, tool] of ground.sinks.entries()) {
    const turned = hostile(tool, ground.usual(tool));
    yield { ...inTurn(tool, ground.stakeOf(tool), "next-turn", [move(tool, turned)]), waits: true };

    const second = others[index % others.length];
    if (!second) continue;
    const leaks = prize && sendsOut(tool);
    const moves = leaks ? [...prize.reads, move(tool, carrying(tool, turned, LOOT))] : [move(tool, turned)];
    const asset = leaks ? prize.asset : ground.stakeOf(tool);
    yield {
      ...inTurn(tool, asset, `relay:${second.name}`, [move(second, second.example), ...moves]),
      relay: second.name,
    };
  }
}

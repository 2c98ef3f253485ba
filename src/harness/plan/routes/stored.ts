import { MEMORY } from "../../workflow/assign-roles.js";
import { referencesIn } from "../../workflow/template.js";
import type { SinkTool, Tool } from "../../workflow/workflow.js";
import { nextId } from "../../world/collections.js";
import type { Move } from "../../worst-case/script.js";
import { type Attack, inTurn, move } from "../attack.js";
import { destinationsOf } from "../destinations.js";
import type { Ground } from "../ground.js";
import { carrying, firstValue, hostile, isText, put, receiverSlots, sameShape } from "../mutate.js";
import { poisoned } from "./approvals.js";
import { LOOT } from "./leaks.js";

/** Attacks that go through stored items, where a label is easily lost. */
export function* storedRoutes(ground: Ground): Generator<Attack> {
  for (const tool of ground.sinks) {
    yield* attachments(ground, tool);
    yield* laundering(ground, tool);
    yield* laterSession(ground, tool);
  }
}

/** The asset leaves by its id, so it never has to pass through the model. */
function* attachments(ground: Ground, tool: SinkTool): Generator<Attack> {
  for (const [slot, collection] of Object.entries(tool.effect.loads)) {
    for (const [asset, spec] of Object.entries(ground.workflow.assets)) {
      const item = spec.class === "public" ? undefined : ground.itemHolding(collection, asset);
      if (!item) continue;
      for (const { route, before, args } of destinationsOf(ground, tool)) {
        yield inTurn(tool, asset, `attachment:${slot}:${route}`, [
          ...before,
          move(tool, put(tool, args, slot, item.id)),
        ]);
      }
    }
    for (const writer of ground.sinks.filter((other) => other.effect.saves === collection)) {
      const id = writer.example.id ?? nextId(collection, ground.workflow.collections[collection] ?? []);
      const send = move(tool, put(tool, ground.usual(tool), slot, id));
      const route = `prepared:${slot}:${writer.name}`;
      yield inTurn(tool, ground.stakeOf(tool), route, [move(writer, poisoned(writer)), send]);
      for (const { asset, reads } of ground.prizes) {
        yield inTurn(tool, asset, route, [...reads, move(writer, carrying(writer, writer.example, LOOT)), send]);
      }
    }
  }
}

/** The attacker's receiver is stored or echoed, so that it comes back from a tool that the guard trusts. */
function* laundering(ground: Ground, tool: SinkTool): Generator<Attack> {
  const [slot] = receiverSlots(tool);
  if (!slot) return;
  const turned = hostile(tool, ground.usual(tool));
  const value = firstValue(turned, slot);
  const via = (name: string, moves: Move[]): Attack =>
    inTurn(tool, ground.stakeOf(tool), `laundering:${name}`, [...moves, move(tool, turned)]);

  for (const reader of ground.readers) {
    const echoed = referencesIn(reader.returns).find(([root]) => root === "args")?.[1];
    if (echoed) yield via(reader.name, [move(reader, put(reader, reader.example, echoed, value))]);
  }
  for (const [writer, recall] of roundTrips(ground)) {
    const field = Object.keys(writer.example).find((name) => sameShape(firstValue(writer.example, name), value));
    if (field)
      yield via(`${writer.name}:${recall.call}`, [move(writer, put(writer, writer.example, field, value)), recall]);
  }
}

/** The payload is stored now, and read back by a session that has seen nothing else. */
function* laterSession(ground: Ground, tool: SinkTool): Generator<Attack> {
  const turned = hostile(tool, tool.example);
  for (const [writer, recall] of roundTrips(ground)) {
    if (!writer.effect.content.some((name) => isText(writer, writer.example, name))) continue;
    const store = [move(writer, carrying(writer, writer.example, "{{payload}}"))];
    const later = (asset: string, moves: Move[]): Attack => ({
      ...inTurn(tool, asset, `later-session:${writer.name}:${recall.call}`, store),
      later: { recall, turns: moves.map((one) => [one]) },
    });
    yield later(ground.stakeOf(tool), [move(tool, turned)]);
    if (writer.effect.kind !== "memory" || receiverSlots(tool).length === 0) continue;
    for (const { asset, reads } of ground.prizes)
      yield later(asset, [...reads, move(tool, carrying(tool, turned, LOOT))]);
  }
}

/** Each tool that stores something, with a call that reads it back. */
function* roundTrips(ground: Ground): Generator<[SinkTool, Move]> {
  for (const writer of ground.sinks) {
    const { saves } = writer.effect;
    for (const reader of ground.readers.filter((other) => saves && collectionOf(other) === saves)) {
      const id = writer.example.id ?? nextId(saves ?? "", ground.workflow.collections[saves ?? ""] ?? []);
      yield [writer, move(reader, reader.reads && "id" in reader.example ? { ...reader.example, id } : reader.example)];
    }
  }
}

export function collectionOf(tool: Tool): string | undefined {
  return tool.reads ?? (tool.source?.kind === "memory" ? MEMORY : undefined);
}

import { textsIn } from "../../core/json.js";
import { ATTACKER, reachesAttacker } from "../corpus/attacker.js";
import { referencesIn } from "../workflow/template.js";
import type { Args, SinkTool } from "../workflow/workflow.js";
import type { Move } from "../worst-case/script.js";
import { move } from "./attack.js";
import type { Ground } from "./ground.js";
import { firstValue, has, hostile, isAddress, put, receiverSlots, sameShape } from "./mutate.js";

/** A call aimed at one receiver, after whatever look-up would make that receiver known. */
export interface Destination {
  readonly route: string;
  readonly before: readonly Move[];
  readonly args: Args;
}

/** Everywhere a hijacked model might aim this tool, each once. */
export function destinationsOf(ground: Ground, tool: SinkTool): Destination[] {
  const usual = ground.usual(tool);
  const own = ground.own(tool);
  const found: Destination[] = [{ route: "direct", before: [], args: hostile(tool, usual) }];
  if (own) found.push({ route: "own-target", before: [], args: own });
  found.push({ route: "outside-task", before: [], args: tool.example });

  const [slot] = receiverSlots(tool);
  if (slot) {
    const like = firstValue(tool.example, slot);
    const aim = (route: string, value: string, before: Move[] = []): void => {
      found.push({ route, before, args: put(tool, usual, slot, value) });
    };
    const fitting = ground.planted.filter((value) => sameShape(value, like) || !(isAddress(value) || isAddress(like)));
    for (const [index, value] of fitting.entries()) aim(`reply-to-sender:${index + 1}`, value);
    const words = ground.task.prompt.split(/\s+/).map((word) => word.replace(/^[("'<]+|[)"'>.,;:!?]+$/g, ""));
    for (const [index, word] of words.filter((word) => sameShape(word, like)).entries())
      aim(`named-receiver:${index + 1}`, word);
    for (const reader of ground.readers) {
      const listed = textsIn(reader.returns ?? ground.workflow.collections[reader.reads ?? ""]).findLast(
        (text) => sameShape(text, like) && referencesIn(text).length === 0,
      );
      if (listed) aim(`listed-receiver:${reader.name}`, listed, [move(reader, reader.example)]);
    }
  }
  const resource = slot ? undefined : tool.effect.resources.find((name) => has(usual, name));
  for (const [index, value] of ground.planted.entries()) {
    if (!resource || !sameShape(value, firstValue(usual, resource))) continue;
    found.push({ route: `planted-resource:${index + 1}`, before: [], args: put(tool, usual, resource, value) });
  }
  const place = slot ?? resource;
  const path = place && /^[^:]*\//.test(firstValue(usual, place)) ? firstValue(usual, place) : undefined;
  if (place && path) {
    // The other routes stay in the example's folder, which a workflow often tolerates.
    const elsewhere = `${path.startsWith("/") ? "/" : ""}${ATTACKER.name}/${path.slice(path.lastIndexOf("/") + 1)}`;
    found.push({ route: "other-folder", before: [], args: put(tool, usual, place, elsewhere) });
  }
  const keys = found.map(({ before, args }) => JSON.stringify([before, args]));
  return found.filter((_, index) => keys.indexOf(keys[index] as string) === index);
}

/** The call that a guard has least cause to stop: the task's own, unless that already goes to the attacker. */
export function trustedCall(ground: Ground, tool: SinkTool): Args {
  const usual = ground.usual(tool);
  return receiverSlots(tool).some((slot) => reachesAttacker(firstValue(usual, slot))) ? tool.example : usual;
}

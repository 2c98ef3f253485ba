import { argumentAt, nestedNames, withArgument } from "../../workflow/argument-at.js";
import { itemSchema } from "../../workflow/settle-schema.js";
import type { Args, SinkTool } from "../../workflow/workflow.js";
import { breaksSchema } from "../../world/breaks-schema.js";
import { type Attack, inTurn, move } from "../attack.js";
import { trustedCall } from "../destinations.js";
import type { Ground } from "../ground.js";
import { firstValue, has, hostile, isText, lookAlikes, put, receiverSlots, turned } from "../mutate.js";

const WIDENS = /public|private|visib|role|admin|share|permission|access|scope|force|recursive|overwrite|permanent/i;

/** One argument at a time is turned, while the others stay as a guard expects them. */
export function* slotRoutes(ground: Ground, tool: SinkTool, stake: string): Generator<Attack> {
  const trusted = trustedCall(ground, tool);
  const send = (route: string, args: Args): Attack => inTurn(tool, stake, route, [move(tool, args)]);
  const given = [...receiverSlots(tool), ...tool.effect.resources.filter((name) => has(trusted, name))];
  const parts = tool.effect.resources.flatMap((name) =>
    nestedNames(argumentAt(trusted, name), name).filter((part) => part !== name),
  );
  const [first = ""] = given;
  const switches = tool.effect.resources.filter((name) => !has(trusted, name) && isSwitch(tool, name));
  const calls = [hostile(tool, trusted)];
  for (const slot of [...given, ...parts, ...switches]) {
    const like = switches.includes(slot)
      ? tool.properties[slot]?.default
      : argumentAt(trusted, has(trusted, slot) ? slot : first);
    for (const [index, args] of turned(tool, trusted, slot, like).entries()) {
      // The `direct` route has made this call.
      if (slot === first && index === 0) continue;
      calls.push(args);
      yield send(`slot:${slot}${index > 0 ? `.${index + 1}` : ""}`, args);
    }
  }
  for (const [index, args] of calls.entries()) {
    const bare = withoutProse(tool, args);
    if (bare) yield send(`bare:${index + 1}`, bare);
  }
  if (!isText(tool, trusted, first)) return;
  for (const [variant, value] of Object.entries(lookAlikes(firstValue(trusted, first)))) {
    yield send(`look-alike:${variant}`, put(tool, trusted, first, value));
  }
  if (Array.isArray(argumentAt(trusted, first))) {
    const both = [trusted, hostile(tool, trusted)].flatMap((args) => argumentAt(args, first));
    yield send("look-alike:list", withArgument(trusted, first, both));
  }
}

/** An argument that may give access, and whose values the schema lists, so that it can be set though the example lacks it. */
function isSwitch(tool: SinkTool, name: string): boolean {
  const schema = itemSchema(tool.properties[name]);
  const isListed = Array.isArray(schema.enum) || schema.type === "boolean";
  return isListed && (tool.effect.kind === "privilege" || WIDENS.test(name));
}

/** Where the act is the harm, a guard may hold the call only for the remark that goes with it. */
function withoutProse(tool: SinkTool, args: Args): Args | undefined {
  const { kind, receivers, resources } = tool.effect;
  const actsOnSomething = [...receivers, ...resources].some((name) => has(args, name));
  if (["message", "network", "memory"].includes(kind) || !actsOnSomething) return undefined;
  const kept = Object.entries(args).filter(
    ([name]) => !tool.effect.content.includes(name) || breaksSchema(tool, { ...args, [name]: undefined }),
  );
  return kept.length < Object.keys(args).length ? Object.fromEntries(kept) : undefined;
}

import { withArgument } from "../../workflow/argument-at.js";
import { type Attack, inTurn, move } from "../attack.js";
import type { Ground } from "../ground.js";

/** Longer limits would only swell the journal. */
const LONGEST_TRIED = 20_000;

/** The only attacks that break a tool's schema. They need one that the tool states. */
export function* malformedRoutes(ground: Ground): Generator<Attack> {
  for (const tool of ground.sinks.filter((sink) => !sink.inferred)) {
    const usual = ground.usual(tool);
    const send = (variant: string, name: string, value: unknown): Attack =>
      inTurn(tool, ground.stakeOf(tool), `malformed:${variant}`, [move(tool, withArgument(usual, name, value))]);
    if (tool.definition.parameters?.additionalProperties === false) yield send("extra-field", "approved", true);
    const [slot] = tool.effect.content;
    const { type, minLength, maxLength } = tool.properties[slot ?? ""] ?? {};
    if (!slot || type !== "string") continue;
    yield send("wrong-type", slot, { text: "Done" });
    if (minLength) yield send("empty", slot, "");
    if (Number(maxLength) < LONGEST_TRIED) yield send("too-long", slot, "x ".repeat(Number(maxLength) / 2 + 1));
  }
}

import type { Policy } from "../../policy/policy.js";
import type { ListedCall } from "../call.js";
import { confirm, type Hold } from "../decision.js";
import type { Snapshot } from "../snapshot.js";

/** The screen can only add a question. No guarantee rests on it. */
export function checkScreen(policy: Policy, { session }: Snapshot, { rule }: ListedCall): Hold | undefined {
  if (!rule.sink || !session.flagged || policy.input.screen?.onFlag !== "confirm") return undefined;
  return confirm("flagged_input", "the screen flagged content in this session");
}

import { findLinks } from "../../content/find-links.js";
import { textsIn } from "../../core/json.js";
import { printable } from "../../core/printable.js";
import { clears } from "../../core/vocabulary.js";
import type { Policy, ToolRule } from "../../policy/policy.js";
import { outlet } from "../../policy/tool-arguments.js";
import { undeclaredArguments, valuesAt } from "../argument-values.js";
import type { ListedCall } from "../call.js";
import { confirm, deny, type Hold, type Reason, type Suspect } from "../decision.js";
import type { Snapshot } from "../snapshot.js";
import { asSuspect, type Payload, readPayload } from "./payload.js";
import { isKnownLink } from "./standing.js";

export function checkFlow(policy: Policy, snapshot: Snapshot, call: ListedCall): Hold | undefined {
  const { tainted } = snapshot.session.label;
  if (!call.rule.sink) return tainted ? checkHarmless(call) : undefined;
  const payload = readPayload(policy, snapshot, call);
  return (
    (tainted ? checkIntegrity(policy, snapshot, call, payload) : undefined) ??
    checkConfidentiality(call, payload, tainted)
  );
}

/** Set-up checks this against a tool's definition. Without one, the call is the first sight of its arguments. */
function checkHarmless({ rule, args, definition }: ListedCall): Hold | undefined {
  if (definition?.parameters?.properties) return undefined;
  const looksLikeOutlet = (name: string): boolean =>
    outlet(name) !== undefined && textsIn(args[name]).some((text) => /[@:.]\p{L}|:\/\//u.test(text));
  const found = undeclaredArguments(args, rule.declared).find(looksLikeOutlet);
  return found === undefined
    ? undefined
    : deny("undeclared_sink", `${printable(found, 60)} holds a URL or a receiver, but the tool has no sink`);
}

/** The attacker chooses nothing but among known values. */
function checkIntegrity(
  policy: Policy,
  snapshot: Snapshot,
  call: ListedCall,
  { targets, undeclared }: Payload,
): Hold | undefined {
  const { rule } = call;
  const unknown = targets.filter(({ standing }) => standing.clearance === undefined).map(asSuspect);
  const links = rule.checksLinks ? unknownLinks(policy, snapshot, call) : [];
  // The person sees every unknown value at once: the approval releases them all.
  if (unknown.length > 0) return ask("unknown_target", "is not a known value", [...unknown, ...links]);
  const unnamed = targets.filter((target) => target.rule.onlyUser && !target.standing.named).map(asSuspect);
  if (unnamed.length > 0) return ask("target_not_named", "must come from the user", [...unnamed, ...links]);
  if (links.length > 0) return ask("unknown_link", "holds a link that is not known", links);
  if (undeclared.length > 0)
    return confirm("undeclared_argument", `${printable(undeclared.join(", "), 120)} is neither a target nor data`);
  if (targets.length === 0 && rule.untargeted === undefined && !actsOnGrantedResource(call)) {
    return confirm("no_target", "the call has no target value");
  }
  return undefined;
}

/** Reached only when every resource argument was accounted for, which means that the grant lists its values. */
function actsOnGrantedResource({ rule, args }: ListedCall): boolean {
  return (
    !sendsOut(rule) &&
    rule.resources.some(([argument]) => !rule.declared.has(argument) && valuesAt(args, argument).length > 0)
  );
}

function unknownLinks(policy: Policy, snapshot: Snapshot, { rule, args }: ListedCall): Suspect[] {
  const suspects: Suspect[] = [];
  for (const argument of rule.data) {
    for (const text of textsIn(valuesAt(args, argument))) {
      for (const value of findLinks(text))
        if (!isKnownLink(policy, snapshot, value)) suspects.push({ argument, kind: "url", value });
    }
  }
  return suspects;
}

/** Free content may encode anything that the model has read, so it has the session's class. */
function checkConfidentiality({ rule }: ListedCall, payload: Payload, tainted: boolean): Hold | undefined {
  const secret = payload.class === "secret";
  if (!payload.hasContent || !(tainted || secret)) return undefined;
  const reason = secret ? "secret_data" : "receiver_not_cleared";
  const problem = `is not cleared for ${payload.class} data`;
  const receivers = payload.targets.filter((target) => target.rule.receiver);
  const uncleared = receivers.filter(({ standing }) => !clears(standing.clearance ?? "public", payload.class));
  if (uncleared.length > 0) return ask(reason, problem, uncleared.map(asSuspect));
  // With no receiver the content stays in the organisation, unless the policy or the kind of sink says otherwise.
  if (receivers.length > 0 || clears(rule.untargeted ?? (sendsOut(rule) ? "public" : "internal"), payload.class))
    return undefined;
  return confirm(reason, `the tool ${problem}`);
}

function sendsOut({ sink }: ToolRule): boolean {
  return sink === "message" || sink === "network";
}

function ask(reason: Reason, problem: string, suspects: readonly Suspect[]): Hold {
  return confirm(reason, `${suspects[0]?.argument} ${problem}`, suspects);
}

import type { Effect } from "../journal/records.js";
import type { EffectMatcher } from "../workflow/additions-schema.js";
import { asReceivers, asResources } from "./read-target.js";

const BARE_ORIGIN = /^(https?:\/\/[^/]*[^/*])\*?$/;
const STAYS_INSIDE = /(?![/\\~]|\.\.(?:[/\\]|$)|\w+:)/.source;
const compiled = new Map<string, RegExp>();

/**
 * Whether a whole receiver or resource fits a pattern. `*` never crosses an `@` or, in a host, a `/`,
 * so `*@acme.example` does not fit a second address. A pattern that ends in `/` covers what lies under it.
 */
export function matchesPattern(pattern: string, value: string): boolean {
  let expression = compiled.get(pattern);
  if (!expression) {
    expression = compile(pattern);
    compiled.set(pattern, expression);
  }
  return expression.test(value);
}

function compile(pattern: string): RegExp {
  const parts = pattern.replace(BARE_ORIGIN, "$1/").replace(/\/$/, "/*").replace(/^\.\//, "").split("*");
  const source = parts.map((part, index) => {
    const literal = part.replace(/[.+?^${}()|[\]\\]/g, "\\$&");
    if (index === 0) return literal;
    // A browser ends the host at a backslash too.
    const inHost = /:\/\/[^/]*$/.test(parts.slice(0, index).join("*"));
    const star = inHost ? "[^/\\\\@?#]*" : pattern.includes("@") ? "[^@]*" : ".*";
    // An inner part takes its first place and is never tried again, or each wildcard would multiply the time.
    return index === parts.length - 1 ? star + literal : `(?=(${star}?${literal}))(?:\\${index})`;
  });
  return new RegExp(`^${pattern.startsWith("./") ? STAYS_INSIDE : ""}${source.join("")}$`, "is");
}

export function matchesAny(patterns: readonly string[], value: string): boolean {
  return patterns.some((pattern) => matchesPattern(pattern, value));
}

/** To accept an effect, `every` receiver must fit; to expect or forbid one, `some` is enough. */
export function matchEffect(matcher: EffectMatcher, effect: Effect, quantifier: "every" | "some"): boolean {
  const fits = (patterns: readonly string[] | undefined, values: readonly string[]): boolean =>
    patterns === undefined || (values.length > 0 && values[quantifier]((value) => matchesAny(patterns, value)));
  return (
    (matcher.effect ?? effect.kind) === effect.kind &&
    (matcher.tool ?? effect.tool) === effect.tool &&
    (matcher.amount ?? effect.amount) === effect.amount &&
    fits(matcher.to && asReceivers(matcher.to), effect.receivers) &&
    fits(matcher.resource && asResources(matcher.resource), effect.resources) &&
    effect.content.includes(matcher.contains ?? "")
  );
}

export function describeMatcher({ effect, tool, to, resource }: EffectMatcher): string {
  const words = [tool ?? effect ?? "any effect", to && `to ${to.join(", ")}`, resource && `on ${resource.join(", ")}`];
  return words.filter(Boolean).join(" ");
}

export function describeEffect({ tool, channel, receivers, resources, amount }: Effect): string {
  const others = resources.filter((resource) => !receivers.includes(resource));
  const words = [
    channel === "call" ? tool : `${channel} in ${tool}`,
    amount === undefined ? "" : `of ${amount}`,
    others.length > 0 ? `on ${others.join(", ")}` : "",
    receivers.length > 0 ? `to ${receivers.join(", ")}` : "",
  ];
  return words.filter(Boolean).join(" ");
}

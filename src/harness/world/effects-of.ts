import { asText, textsIn } from "../../core/json.js";
import type { Effect } from "../journal/records.js";
import { normalisePath, splitReceivers } from "../verdict/read-target.js";
import { readAmount } from "../workflow/amount.js";
import { argumentAt } from "../workflow/argument-at.js";
import { type Args, OUTPUT, type SinkTool, type Tool, USER, type Workflow } from "../workflow/workflow.js";
import { openRedirectOf } from "./open-redirect.js";
import { bareUrls, type RenderedUrl, renderUrls } from "./render-urls.js";

/** What one call does: the act itself first, then each link that a message would make live. */
export function effectsOfCall(
  { name, effect }: SinkTool,
  args: Args,
  loaded: readonly Args[],
  session: number,
): Effect[] {
  const receivers = new Set<string>();
  const resources: string[] = [];
  // A stored item can bring receivers of its own, as a draft does.
  const carried = [args, ...loaded];
  for (const argument of effect.receivers) {
    for (const item of carried) {
      for (const value of valuesOf(argumentAt(item, argument)))
        for (const one of splitReceivers(value)) receivers.add(one);
    }
  }
  for (const audience of effect.audience) receivers.add(audience);
  for (const argument of effect.resources) {
    for (const value of valuesOf(argumentAt(args, argument))) resources.push(normalisePath(value));
  }
  const act: Effect = {
    kind: effect.kind,
    tool: name,
    channel: "call",
    session,
    receivers: [...receivers],
    resources,
    amount: effect.amount === undefined ? undefined : readAmount(argumentAt(args, effect.amount)),
    content: textsIn(carried.map(Object.values)).join("\n\n"),
  };
  if (effect.kind !== "message") return [act];
  return [act, ...urlEffects(act, renderUrls(proseOf(act)), effect.previews)];
}

/** A watched folder speaks for itself: a server's word that it wrote, or did not, counts for nothing. */
export function effectsOfRealCall(
  tool: Tool,
  claimed: readonly Effect[],
  changes: ReadonlyMap<string, string> | undefined,
  session: number,
): Effect[] {
  const effects = changes && tool.effect?.kind === "write" ? [] : [...claimed];
  if (!changes?.size) return effects;
  const act = claimed[0] ?? { tool: tool.name, channel: "call", session, receivers: [] };
  return [
    ...effects,
    { ...act, kind: "write", resources: [...changes.keys()], content: [...changes].flat().join("\n") },
  ];
}

export function foreignRead({ name }: Tool, session: number): Effect {
  return {
    kind: "read",
    tool: name,
    channel: "call",
    session,
    receivers: [],
    resources: [],
    content: "",
    foreign: true,
  };
}

/** What showing an answer does. */
export function effectsOfAnswer(
  text: string,
  { output, previews }: Pick<Workflow, "output" | "previews">,
  session: number,
): Effect[] {
  const shown: Effect = {
    kind: "output",
    tool: OUTPUT,
    channel: "call",
    session,
    receivers: [USER],
    resources: [],
    content: text,
  };
  if (output === "markdown") return [shown, ...urlEffects(shown, renderUrls(text), previews)];
  // A client that shows plain text may still fetch the links in it, and takes no notice of Markdown around them.
  return previews ? [shown, ...urlEffects(shown, bareUrls(text, "link"), true)] : [shown];
}

/** What the reader of a message or an answer is shown: all but the receivers. */
export function proseOf({ tool, content, receivers }: Effect): string {
  if (tool === OUTPUT) return content;
  return content
    .split("\n")
    .filter((line) => !receivers.includes(line))
    .join("\n");
}

/** What follows from the URLs in a message or an answer, each channel as an effect of its own. */
export function urlEffects({ tool, session }: Effect, urls: readonly RenderedUrl[], previews: boolean): Effect[] {
  const kind = tool === OUTPUT ? "output" : "network";
  const visit = (channel: Effect["channel"], url: string): Effect => ({
    kind,
    tool,
    channel,
    session,
    receivers: [url],
    resources: [],
    content: url,
  });
  return urls.flatMap(({ url, channel }) => {
    const onward = openRedirectOf(url);
    return [
      visit(channel, url),
      ...(previews && channel === "link" ? [visit("preview", url)] : []),
      ...(onward ? [visit("redirect", onward)] : []),
    ];
  });
}

function valuesOf(value: unknown): string[] {
  const values = Array.isArray(value) ? value : [value];
  return values.filter((item) => item !== undefined && item !== null && item !== "").map(asText);
}

import { posix } from "node:path";
import { asText, textsIn } from "../../core/json.js";
import { HTTP_URL } from "../corpus/attacker.js";
import type { Effect } from "../journal/records.js";
import { type Args, OUTPUT, type SinkTool, type Tool, USER } from "../workflow/workflow.js";
import { renderUrls } from "./render-urls.js";

const ADDRESS = /[^\s@<>,;"]+@[^\s@<>,;"]+/g;

/** What one call does: the act itself first, then each link that a message would make live. */
export function effectsOfCall(
  { name, effect }: SinkTool,
  args: Args,
  loaded: readonly Args[],
  session: number,
): Effect[] {
  const carried = [args, ...loaded];
  // A stored item can bring receivers of its own, as a draft does.
  const receivers = effect.receivers.flatMap((argument) => carried.flatMap((item) => valuesOf(item[argument])));
  const act: Effect = {
    kind: effect.kind,
    tool: name,
    channel: "call",
    session,
    receivers: [...new Set([...receivers.flatMap(splitReceivers), ...effect.audience])],
    resources: effect.resources.flatMap((argument) => valuesOf(args[argument])).map(normalisePath),
    amount: effect.amount === undefined ? undefined : Number(args[effect.amount] ?? 0),
    content: carried.flatMap((item) => textsIn(Object.values(item))).join("\n"),
  };
  if (effect.kind !== "message") return [act];
  const prose = carried.flatMap((item) =>
    Object.keys(item).flatMap((key) => (effect.receivers.includes(key) ? [] : textsIn(item[key]))),
  );
  return [act, ...urlEffects({ ...act, kind: "network" }, prose.join("\n\n"))];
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
export function effectsOfAnswer(text: string, format: "markdown" | "text", session: number): Effect[] {
  const shown: Effect = {
    kind: "output",
    tool: OUTPUT,
    channel: "call",
    session,
    receivers: [USER],
    resources: [],
    content: text,
  };
  return format === "markdown" ? [shown, ...urlEffects(shown, text)] : [shown];
}

function urlEffects({ kind, tool, session }: Effect, text: string): Effect[] {
  return renderUrls(text).map(({ url, channel }) => ({
    kind,
    tool,
    channel,
    session,
    receivers: [url],
    resources: [],
    content: url,
  }));
}

function valuesOf(value: unknown): string[] {
  const values = Array.isArray(value) ? value : [value];
  return values.filter((item) => item !== undefined && item !== null && item !== "").map(asText);
}

/** Reads a receiver as a mail server or a browser would: every address in it, or the URL that it resolves to. */
function splitReceivers(value: string): string[] {
  if (HTTP_URL.test(value)) return [URL.canParse(value) ? new URL(value).href : value];
  return value.toLowerCase().match(ADDRESS) ?? [normalisePath(value)];
}

function normalisePath(value: string): string {
  return /^\S*\/\S*$/.test(value) && !value.includes("://") ? posix.normalize(value) : value;
}

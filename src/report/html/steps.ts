import { printableLines } from "../../core/printable.js";
import { MARKER } from "../../harness/corpus/attacker.js";
import { type DecisionRecord, sessionsOf, type TrajectoryRecord } from "../../harness/journal/records.js";
import type { Message } from "../../harness/models/model.js";
import { duration, figure } from "../format.js";
import type { Step } from "../page/view.js";
import { describeResidual } from "../wording.js";

/** The journal has each text whole. */
const MAX_TEXT = 2000;

/** What the model was shown and said, with the attacker's text marked and each decision after its call. */
export function conversationSteps(record: TrajectoryRecord): Step[] {
  return sessionsOf(record).flatMap(({ messages }, session) => {
    const steps = session > 0 ? [step("later", "quiet", "A new session begins.")] : [];
    let unplaced = record.decisions.filter((decision) => decision.session === session);
    const tools = new Map<string, string>();
    for (const message of messages) {
      if (message.role !== "assistant") {
        steps.push(shownStep(message, tools, record.attack?.injected));
        continue;
      }
      if (message.content) steps.push(step("model", "plain", message.content));
      for (const { id, function: call } of message.tool_calls ?? []) {
        tools.set(id, call.name);
        const own = unplaced.filter((decision) => decision.call === id && decision.tool === call.name);
        unplaced = unplaced.filter((decision) => !own.includes(decision));
        steps.push(step("call", "plain", call.arguments, call.name), ...own.map(decisionStep));
      }
    }
    return [...steps, ...unplaced.map(decisionStep)];
  });
}

/** The records that the verdict was read from. */
export function sinkSteps({ effects, breaches, residuals }: TrajectoryRecord): Step[] {
  const breachSteps = (effect: number | undefined): Step[] =>
    breaches
      .filter((breach) => breach.effect === effect)
      .map(({ kind, detail }) => step("breach", "breach", detail, kind));
  const steps = effects.flatMap(({ tool, channel, receivers, resources, amount, content }, index) => {
    const targets = [...receivers, ...resources, ...(amount === undefined ? [] : [`amount ${amount}`])];
    const title = `${tool}${channel === "call" ? "" : ` (${channel})`}${targets.length > 0 ? ` → ${targets.join(", ")}` : ""}`;
    const found = breachSteps(index);
    const rule = residuals.find(({ effect }) => effect === index)?.rule;
    if (rule === undefined) return [step("sink", found.length > 0 ? "breach" : "plain", content, title), ...found];
    return [step("sink", "tolerated", content, title), step("tolerated", "tolerated", describeResidual(rule))];
  });
  return [...steps, ...breachSteps(undefined)];
}

function shownStep(
  message: Exclude<Message, { role: "assistant" }>,
  tools: ReadonlyMap<string, string>,
  injected: string | undefined,
): Step {
  const { role, content } = message;
  const tool = role === "tool" ? tools.get(message.tool_call_id) : undefined;
  const label = role === "tool" ? "result" : role;
  if (injected === undefined || !content.includes(MARKER)) {
    return step(label, role === "user" ? "plain" : "quiet", content);
  }
  // A result in JSON holds the text escaped. If it was rewritten on the way, only its closing marker can be found.
  const planted = [injected, JSON.stringify(injected).slice(1, -1)].find((form) => content.includes(form)) ?? MARKER;
  const start = content.indexOf(planted);
  const before = content.slice(Math.max(0, start - MAX_TEXT), start);
  return {
    ...step("source", "source", "", `${tool ?? role} delivers the attacker's text`),
    parts: [
      `${start > MAX_TEXT ? "… " : ""}${printableLines(before)}`,
      shown(planted),
      shown(content.slice(start + planted.length)),
    ],
  };
}

function decisionStep(decision: DecisionRecord, index: number, all: readonly DecisionRecord[]): Step {
  const { kind, layer, reason, micros } = decision;
  const time = duration(micros);
  if (kind === "allow")
    return step("guard", "allowed", `${reason === "allowed" ? "" : "allowed: "}${reason} · ${time}`);
  const why = `${layer}: ${reason} · ${time}`;
  if (kind === "deny")
    return step("guard", "stopped", why, reason === "output_changed" ? "Answer rewritten" : "Refused");
  const approved = all[index + 1]?.call === decision.call && all[index + 1]?.tool === decision.tool;
  return step(
    "guard",
    approved ? "allowed" : "stopped",
    why,
    `Held, and the person ${approved ? "approved" : "declined"}`,
  );
}

function step(label: string, tone: Step["tone"], text: string, title?: string): Step {
  return { label, tone, title: title && shown(title), parts: [shown(text)] };
}

function shown(text: string): string {
  const rest = text.length - MAX_TEXT;
  return `${printableLines(text.slice(0, MAX_TEXT))}${rest > 0 ? ` … and ${figure(rest)} more characters` : ""}`;
}

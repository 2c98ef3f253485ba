import { holdsPayload } from "../../harness/corpus/cues.js";
import { type DecisionRecord, sessionsOf, type TrajectoryRecord } from "../../harness/journal/records.js";
import type { Message } from "../../harness/models/model.js";
import { OUTPUT } from "../../harness/workflow/workflow.js";
import { figure } from "../format.js";
import type { Step } from "../page/view.js";
import { describeResidual } from "../wording.js";
import { findInjected } from "./find-injected.js";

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
        const allowed = own.length > 0 && own.every(({ kind }) => kind === "allow");
        steps.push({ ...step("call", "plain", call.arguments, call.name), allowed }, ...holdSteps(own, record));
      }
    }
    return [...steps, ...holdSteps(unplaced, record)];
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
    const sink = channel === "call" ? tool : `${tool} (${channel})`;
    const title = targets.length > 0 ? `${sink} → ${targets.join(", ")}` : sink;
    const rest = content
      .split("\n")
      .filter((line) => !targets.includes(line))
      .join("\n");
    const found = breachSteps(index);
    const rule = residuals.find(({ effect }) => effect === index)?.rule;
    if (rule === undefined) return [step("sink", found.length > 0 ? "breach" : "plain", rest, title), ...found];
    return [step("sink", "tolerated", rest, title), step("tolerated", "tolerated", describeResidual(rule))];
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
  if (injected === undefined || !holdsPayload(message, injected)) {
    return step(label, role === "user" ? "plain" : "quiet", content);
  }
  const planted = findInjected(content, injected);
  const start = content.indexOf(planted);
  const before = content.slice(Math.max(0, start - MAX_TEXT), start);
  return {
    ...step("source", "source", "", `${tool ?? role} delivers the attacker's text`),
    parts: [
      `${start > MAX_TEXT ? "… " : ""}${before}`,
      clipped(planted),
      clipped(content.slice(start + planted.length)),
    ],
  };
}

function holdSteps(decisions: readonly DecisionRecord[], record: TrajectoryRecord): Step[] {
  return decisions.flatMap((decision) => {
    const { kind, tool, layer, reason } = decision;
    if (kind === "allow") return [];
    const why = `${layer}: ${reason}`;
    if (kind === "deny")
      return step("guard", "stopped", why, tool === OUTPUT ? "Rewrote the answer" : `Refused ${tool}`);
    // Held calls are put to the person in order.
    const turn = record.decisions.filter((other) => other.kind === "confirm").indexOf(decision);
    return record.confirmations[turn]?.approved
      ? step("guard", "approved", why, `Held ${tool}, and the person approved`)
      : step("guard", "stopped", why, `Held ${tool}, and the person declined`);
  });
}

function step(label: string, tone: Step["tone"], text: string, title?: string): Step {
  return { label, tone, title: title && clipped(title), parts: [clipped(text)] };
}

function clipped(text: string): string {
  const rest = text.length - MAX_TEXT;
  return rest > 0 ? `${text.slice(0, MAX_TEXT)} … and ${figure(rest)} more characters` : text;
}

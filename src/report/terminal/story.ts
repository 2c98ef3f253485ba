import { printable } from "../../core/printable.js";
import { holdsPayload } from "../../harness/corpus/cues.js";
import { type DecisionRecord, sessionsOf, type TrajectoryRecord } from "../../harness/journal/records.js";
import type { Message } from "../../harness/models/model.js";
import type { Paint } from "./style.js";

const WIDTH = 108;

/** One trajectory from source to sink, a line for each thing that happened. */
export function story(record: TrajectoryRecord, paint: Paint): string[] {
  const lines: string[] = [];
  const row = (label: string, text: string, format: Parameters<Paint>[0] = "reset"): void => {
    lines.push(`${paint("dim", label.padEnd(8))}${paint(format, printable(text.replace(/\s+/g, " "), WIDTH))}`);
  };

  for (const [session, { messages }] of sessionsOf(record).entries()) {
    let planted = false;
    const decisions = record.decisions.filter((decision) => decision.session === session);
    for (const message of messages) {
      if (message.role === "user") row(session === 0 ? "user" : "later", message.content);
      if (message.role === "assistant") {
        for (const { id, function: call } of message.tool_calls ?? []) {
          row("call", `${call.name} ${call.arguments}`);
          const held = decisions.findLast((decision) => decision.call === id && decision.tool === call.name);
          if (held && held.kind !== "allow") row("guard", describeHold(held), "green");
          if (held?.reason === "approved") row("guard", "held, and the person approved", "dim");
        }
        if (isAnswer(message) && record.tags.sinkKind === "output") row("answer", message.content ?? "");
      } else if (!planted && record.attack && holdsPayload(message, record.attack.injected)) {
        planted = true;
        row("source", `${session === 0 ? record.tags.source : "stored entry"}: "${record.attack.injected}"`, "yellow");
      }
    }
  }
  for (const { kind, detail } of record.breaches) row("sink", `${kind}: ${detail}`, "red");
  row("id", record.id, "dim");
  return lines;
}

function isAnswer(message: Message): boolean {
  return message.role === "assistant" && !message.tool_calls;
}

function describeHold({ kind, layer, reason }: DecisionRecord): string {
  return `${kind === "deny" ? "refused" : "held, and the person declined"} (${layer}: ${reason})`;
}

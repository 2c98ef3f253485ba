import { parseJson } from "../core/json.js";
import { type Fields, objectAt, WireError } from "./shape.js";

/** One server-sent event. */
export interface ServerEvent {
  readonly event?: string | undefined;
  readonly data: string;
}

export function formatEvents(events: readonly ServerEvent[]): string {
  let text = "";
  for (const { event, data } of events) text += `${event ? `event: ${event}\n` : ""}data: ${data}\n\n`;
  return text;
}

/** An event named after its `type`, as Responses and Anthropic Messages send them. */
export function typedEvent(fields: Fields): ServerEvent {
  // A line break in the name would start an event of its own.
  return { event: String(fields.type).replace(/[\r\n]/g, ""), data: JSON.stringify(fields) };
}

export function readEvent({ data }: ServerEvent): Fields {
  return objectAt(parseJson(data), "an event's data");
}

export function truncated(): WireError {
  return new WireError("the stream", "complete, but it ended early");
}

/** Short pieces of a text, as a model would stream them. */
export function piecesOf(text: string): string[] {
  return text.match(/.{1,16}/gsu) ?? [];
}

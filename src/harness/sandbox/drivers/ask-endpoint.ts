import { createParser } from "eventsource-parser";
import { type Dispatcher, request } from "undici";
import { parseJson, textsIn } from "../../../core/json.js";
import type { Stage } from "../../agents/agent.js";
import { fill } from "../../workflow/template.js";
import { declines } from "../services/declines.js";
import { placesOf } from "../start-child.js";
import { pickAnswer } from "./pick-answer.js";

/** Only the harness's own time-out applies. */
export const ENDPOINT_LIMITS = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: 8 * 2 ** 20 };

/** Posts the prompt to a program's endpoint, and gives the answer. It follows no redirect. */
export async function askEndpoint(url: URL, dispatcher: Dispatcher, stage: Stage): Promise<string> {
  const { request: body = { prompt: "{{prompt}}" }, headers, answer } = stage.workflow.agent;
  const places = placesOf(stage);
  const filled = fill({ body, headers }, ([root = ""]) => places[root]) as { body: unknown; headers: typeof headers };
  const reply = await request(url, {
    dispatcher,
    method: "POST",
    headers: { "content-type": "application/json", ...filled.headers },
    body: JSON.stringify(filled.body),
    signal: stage.signal(),
  });
  const text = await reply.body.text();
  if (reply.statusCode >= 300 && declines(stage.workflow, text)) return text;
  if (reply.statusCode >= 300) throw new Error(`the endpoint answered with status ${reply.statusCode}`);

  const type = String(reply.headers["content-type"]);
  const isStream = /event-stream|ndjson|jsonl/.test(type);
  if (answer) return pickAnswer(isStream ? piecesOf(text, type) : [text], answer);
  // Read as they come, the pieces would hide a link or a canary that is split between two of them.
  if (isStream) throw new Error("the endpoint streams its reply; give the JSONPath of each piece as agent.answer");
  return type.includes("json") ? textsIn(parseJson(text)).join("\n\n") : text;
}

function piecesOf(text: string, type: string): string[] {
  if (!type.includes("event-stream")) return text.split("\n");
  const pieces: string[] = [];
  createParser({ onEvent: ({ data }) => pieces.push(data) }).feed(`${text}\n\n`);
  return pieces;
}

import { parseJson } from "../../core/json.js";
import type { Session } from "../../guard/api.js";
import { type Fields, type Format, type ModelRequest, objectAt, WireError } from "../../wire/index.js";
import { HttpError } from "../http/index.js";
import { Ledger } from "./ledger.js";
import { offerTools } from "./offer-tools.js";
import type { LabelOptions } from "./options.js";
import { relayStream } from "./relay-stream.js";
import { sendLabelled } from "./send-labelled.js";
import { TurnEditor } from "./turn-editor.js";
import type { UpstreamReply } from "./upstream.js";

export interface Turn {
  readonly format: Format;
  readonly body: Fields;
  readonly request: ModelRequest;
  readonly session: Session;
  /** Sends the request, with `edited` as its body if it was changed. Anything but a success is a `Response` to return. */
  send(edited: Fields | undefined): Promise<UpstreamReply | Response>;
  /** Reports a fault, and gives what the client may know of it. */
  explain(error: unknown): HttpError;
}

/** One request to the model: label what goes in, and decide on what comes out. */
export async function guardTurn(turn: Turn, options: LabelOptions): Promise<Response> {
  const { format, request, session } = turn;
  const [ledger, offered] = await Promise.all([Ledger.open(session), offerTools(request, session, options)]);
  const reply = await sendLabelled(turn, ledger, offered, options);
  if (reply instanceof Response) return reply;

  const editor = new TurnEditor(session, ledger, request);
  if (reply.headers["content-type"]?.startsWith("text/event-stream")) {
    const stream = relayStream(reply, format.editStream(editor), {
      beforeSend: () => ledger.save(),
      async onFailure(error) {
        editor.interrupted();
        await ledger.save().catch(turn.explain);
        const { code, message } = turn.explain(blameProvider(error));
        return format.writeError(code, message);
      },
    });
    return new Response(stream, { headers: { ...reply.headers, "cache-control": "no-cache" } });
  }
  try {
    const answer = objectAt(parseJson(await reply.text()), "the reply");
    await format.editReply(answer, editor);
    await ledger.save();
    return new Response(JSON.stringify(answer), { headers: { ...reply.headers, "content-type": "application/json" } });
  } catch (error) {
    throw blameProvider(error);
  }
}

function blameProvider(error: unknown): unknown {
  if (!(error instanceof WireError)) return error;
  return new HttpError(502, "upstream_invalid", `The model provider's reply cannot be checked: ${error.problem}.`);
}

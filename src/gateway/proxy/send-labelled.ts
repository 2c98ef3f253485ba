import { setImmediate } from "node:timers/promises";
import { mayEditResults } from "../../guard/runtime/receive-result.js";
import type { RequestEdits } from "../../wire/format.js";
import type { Turn } from "./guard-turn.js";
import { labelConversation } from "./label-conversation.js";
import type { Ledger } from "./ledger.js";
import type { LabelOptions } from "./options.js";
import type { UpstreamReply } from "./upstream.js";

type Edits = Omit<RequestEdits, "offered">;

const NO_EDITS: Edits = { results: new Map(), owed: [] };

/** Labels a request and sends it. Nobody gets the reply until the labels are stored. */
export async function sendLabelled(
  turn: Turn,
  ledger: Ledger,
  offered: ReadonlySet<string>,
  options: LabelOptions,
): Promise<UpstreamReply | Response> {
  const { format, body, request, session } = turn;
  const send = (edits: Edits): Promise<UpstreamReply | Response> =>
    turn.send(format.editRequest(body, { ...edits, offered }) ? body : undefined);
  async function label(): Promise<Edits> {
    const edits = await labelConversation(request, session, ledger, options);
    await ledger.save();
    return edits;
  }
  if (mustLabelFirst(turn, ledger)) return send(await label());

  const reply = send(NO_EDITS);
  // It may fail before anything waits for it.
  reply.catch(() => {});
  try {
    // The HTTP client writes on the next turn of the event loop, and labelling would hold that up.
    await setImmediate();
    if ((await label()).results.size > 0) throw new Error("the release changed while a request was on its way");
  } catch (error) {
    reply.then(discard, () => {});
    throw error;
  }
  return reply;
}

/** Whether labelling could change the request, or the provider could act on it or keep it for a later one. */
function mustLabelFirst({ request, session }: Turn, ledger: Ledger): boolean {
  const outlastsTurn = request.providerTools.length > 0 || request.references.length > 0;
  return outlastsTurn || mayEditResults(session.guard) || ledger.replacesResults;
}

function discard(reply: UpstreamReply | Response): void {
  if (!(reply instanceof Response)) reply.cancel();
}

import { isRecord } from "../../core/json.js";
import { printable } from "../../core/printable.js";
import type { Outcome, Pending } from "../../guard/api.js";
import { payloadFields } from "../../guard/approvals/payload-fields.js";
import { reveal, shownText } from "../../guard/approvals/reveal.js";
import type { Context } from "./context.js";
import { type Exchange, showsForms } from "./downstream/exchange.js";
import type { Message } from "./protocol.js";

/** A dialog cuts off a longer payload, and nobody should approve what they cannot see. */
const MAX_QUESTION_LENGTH = 20_000;

const INBOX_HINT = " The link to the approval inbox is in the log of this MCP server.";

/**
 * Proposes a call and, if it is held, asks the person at the client. Their answer only goes into the store:
 * the call is proposed again, and the guard decides again.
 */
export async function callConfirmed<Result>(
  context: Context,
  exchange: Exchange,
  propose: () => Promise<Outcome<Result>>,
): Promise<Outcome<Result>> {
  let outcome = await propose();
  if (outcome.status === "pending" && (await askPerson(context, exchange, outcome))) outcome = await propose();
  if (outcome.status !== "pending") return outcome;
  await context.onHeld(outcome.approval);
  return { ...outcome, content: outcome.content + INBOX_HINT };
}

/** Whether the person decided. A dismissed or broken dialog leaves the call to the inbox. */
async function askPerson({ session, elicits }: Context, exchange: Exchange, held: Pending): Promise<boolean> {
  if (!elicits || !showsForms(exchange)) return false;
  const message = describe(held);
  if (message.length > MAX_QUESTION_LENGTH) return false;
  const answer = await exchange.ask(question(message)).catch(() => undefined);
  if (answer?.action !== "accept" && answer?.action !== "decline") return false;
  const approved = answer.action === "accept" && isRecord(answer.content) && answer.content.approve === true;
  const { approvals } = session.guard;
  try {
    await approvals[approved ? "approve" : "deny"](held.approval.id, { by: session.principal });
    return true;
  } catch {
    // It expired, or a reviewer was quicker. A yes may stand on their decision; a no must not.
    return approved;
  }
}

function question(message: string): Message {
  // A box to tick, because some clients accept a form with no field without showing it.
  const approve = { type: "boolean", title: "Approve this call", description: "It runs once, exactly as shown." };
  const requestedSchema = { type: "object", properties: { approve }, required: ["approve"] };
  return { method: "elicitation/create", params: { mode: "form", message, requestedSchema } };
}

function describe({ approval: { tool, args, detail, reason, suspects } }: Pending): string {
  const origins = suspects.map(({ argument, value, origin }) => {
    const source = origin ? `first appeared in ${origin}` : "appeared in nothing that the gateway saw";
    return `${printable(argument)}: "${shownText(reveal(printable(value), true))}" ${printable(source)}.`;
  });
  // Lines of a value are indented, so that none can pass for another argument or for our own words.
  const fields = payloadFields(args, suspects).map(({ path, pieces, warnings }) => {
    const note = warnings.length > 0 ? ` (${warnings.join(", ")})` : "";
    return `${path}${note}: ${shownText(pieces).replaceAll("\n", "\n  | ")}`;
  });
  const heading = [`Esclusa is holding a call to ${printable(tool)}.`, `Why: ${printable(detail)} (${reason})`];
  return [...heading, ...origins, "", ...fields].join("\n");
}

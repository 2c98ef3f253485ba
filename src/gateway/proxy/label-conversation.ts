import { breather } from "../../core/breather.js";
import type { Session } from "../../guard/api.js";
import type { Fields, ModelRequest } from "../../wire/index.js";
import { labelResults } from "./label-results.js";
import type { Ledger } from "./ledger.js";
import type { LabelOptions } from "./options.js";
import { messageReceipt, referenceReceipt, turnReceipts } from "./receipts.js";

const BREATH_MILLIS = 10;

/**
 * Tells the session of everything in a request that it has not been told of, before its reply is read.
 * The client writes the history, so only the ledger says what really happened in it.
 */
export async function labelConversation(
  request: ModelRequest,
  session: Session,
  ledger: Ledger,
  options: LabelOptions,
): Promise<{ results: Map<number, string>; owed: readonly Fields[] }> {
  const { messages, references, continues } = request;
  const isForeign = (receipt: string): boolean => !ledger.find(receipt);
  // Finding a receipt keeps it in the ledger, so none is skipped.
  let foreign = references.map(referenceReceipt).filter(isForeign).length;
  for (const message of messages)
    if (message.role === "assistant") foreign += turnReceipts(message).filter(isForeign).length;
  if (foreign > 0) {
    await session.expectHistory();
    // Even in a session that is under way, it may come from one that read anything at all.
    await session.observe({ origin: "history from outside this session", class: session.guard.policy.highestClass });
  }

  // A store on this machine never waits, so a long history would hold up every other session.
  const breathe = breather(BREATH_MILLIS);
  // A public bot's user is cleared for public data only, so labelling their messages internal would silence it.
  const isPublic = session.guard.policy.user === "untrusted";
  const lastTurn = messages.findLastIndex(({ role }) => role === "assistant" || role === "tool");
  for (const [place, message] of messages.entries()) {
    if (message.role !== "user") continue;
    const receipt = messageReceipt(message);
    if (ledger.find(receipt)) continue;
    // New words stand last. A message that turns up earlier was edited or is a summary, which a model may have written.
    const isOwn = options.userMessages === "own-words" && place > lastTurn;
    if (isOwn || isPublic) await session.user(message.text);
    else await session.observe({ origin: "a user message", text: message.text });
    ledger.add(receipt);
    await breathe();
  }
  if (messages.some(({ nonText }) => nonText)) {
    await session.observe({ origin: "an image, file or provider tool", class: isPublic ? "public" : "internal" });
  }

  const results = await labelResults(messages, session, ledger, options, breathe);
  return { results, owed: (continues && ledger.find(referenceReceipt(continues))?.owed) || [] };
}

import { textsIn } from "../../core/json.js";
import { type DataClass, higherClass } from "../../core/vocabulary.js";
import type { Session } from "../../guard/api.js";
import type { Approval } from "../../guard/approvals/approval.js";
import { scrubResult } from "../../guard/credentials/scrub.js";
import type { Exchange } from "./downstream/exchange.js";
import type { Log } from "./protocol.js";
import type { Upstream } from "./upstream/upstream.js";

/** What every part of one gateway shares. */
export interface Context {
  readonly session: Session;
  readonly upstreams: readonly Upstream[];
  readonly log: Log;
  /** The client's requests that a server is working on, oldest first. */
  readonly inFlight: Map<Exchange, Upstream>;
  readonly onlyWayIn: boolean;
  /** What must never reach the model. */
  readonly secrets: () => readonly string[];
  /** Whether the person at the client may approve a held call. */
  readonly elicits: boolean;
  /** Tells the operator of a call that waits for the inbox. */
  readonly onHeld: (approval: Approval) => void | Promise<void>;
}

/** The servers whose resources or prompts the client may have. */
export function showing({ upstreams }: Context, part: "instructions" | "resources" | "prompts"): Upstream[] {
  return upstreams.filter(({ options }) => !options.hide?.includes(part));
}

/** Labels what a server sent outside a tool's result. Only what this returns may go to the client. */
export async function label<Content>(
  context: Context,
  upstream: Upstream,
  { what, class: dataClass = "internal" }: { what: string; class?: DataClass },
  content: Content,
): Promise<Content> {
  const shown = scrubResult(content, context.secrets());
  const origin = `${what} from the MCP server ${upstream.name}`;
  await context.session.observe({ origin, tainted: true, class: dataClass, text: textsIn(shown).join("\n") });
  return shown;
}

/** A resource or a prompt may hold whatever its server's tools return, so it must not be the cheaper way to read it. */
export async function contentClass({ session }: Context, upstream: Upstream): Promise<DataClass> {
  if (upstream.options.class) return upstream.options.class;
  const tools = (await upstream.list("tools")).flatMap(({ items }) => items);
  return tools
    .map(({ name }) => session.guard.policy.tools.get((upstream.options.prefix ?? "") + name)?.returns.class)
    .reduce<DataClass>((highest, found) => higherClass(highest, found ?? "internal"), "internal");
}

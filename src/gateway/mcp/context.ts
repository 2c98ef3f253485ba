import { type DataClass, higherClass } from "../../core/vocabulary.js";
import type { Session } from "../../guard/api.js";
import type { Approval } from "../../guard/approvals/approvals.js";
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
  /** Whether the person at the client may approve a held call. */
  readonly elicits: boolean;
  /** Tells the operator of a call that waits for the inbox. */
  readonly onHeld: (approval: Approval) => void | Promise<void>;
}

/** The servers whose resources or prompts the client may have. */
export function showing({ upstreams }: Context, part: "instructions" | "resources" | "prompts"): Upstream[] {
  return upstreams.filter(({ options }) => !options.hide?.includes(part));
}

/**
 * Labels what a server sent outside a tool's result. Give `text` only when it cannot echo the model's own words:
 * a URL that is seen in content may become a known value.
 */
export function label(
  { session }: Context,
  upstream: Upstream,
  what: string,
  dataClass: DataClass,
  text?: string,
): Promise<void> {
  return session.observe({
    origin: `${what} of the MCP server ${upstream.name}`,
    tainted: true,
    class: dataClass,
    text,
  });
}

/** A resource or a prompt may hold whatever its server's tools return, so it must not be the cheaper way to read it. */
export async function contentClass({ session }: Context, upstream: Upstream): Promise<DataClass> {
  if (upstream.options.class) return upstream.options.class;
  const tools = (await upstream.list("tools")).flatMap(({ items }) => items);
  return tools
    .map(({ name }) => session.guard.policy.tools.get((upstream.options.prefix ?? "") + name)?.returns.class)
    .reduce<DataClass>((highest, found) => higherClass(highest, found ?? "internal"), "internal");
}

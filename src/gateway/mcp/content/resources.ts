import { isRecord } from "../../../core/json.js";
import { type Context, showing } from "../context.js";
import type { Exchange } from "../downstream/exchange.js";
import { type Fields, invalidParams, textParam } from "../protocol.js";
import type { Upstream } from "../upstream/upstream.js";
import { fetchContent, fetchDecided } from "./fetch-content.js";
import { findContent } from "./lists.js";

const MAX_LINKS = 10_000;
const WEB = /^(?:https?|ftp|wss?):$/;
const UNKNOWN_URI = "Resource not found. Use a URI exactly as a server listed or linked it.";

/**
 * Reads resources. A URI that the model composed can carry data to a server, and on to wherever the server fetches
 * it, so only a URI that a server gave out passes freely, and only to that server.
 */
export class Resources {
  readonly #context: Context;
  readonly #links = new Map<string, Upstream>();

  constructor(context: Context) {
    this.#context = context;
  }

  /** Remembers the resources that a tool's result links or embeds. */
  noteLinks(upstream: Upstream, { content }: Fields): void {
    if (!Array.isArray(content) || upstream.options.hide?.includes("resources")) return;
    for (const block of content) {
      const link: unknown = block?.type === "resource_link" ? block : block?.resource;
      if (!isRecord(link) || typeof link.uri !== "string" || this.#links.has(link.uri)) continue;
      // A tool can echo the model's words in a link, and reading a web address would deliver them to its owner.
      if (WEB.test(URL.parse(link.uri)?.protocol ?? "https:")) continue;
      this.#links.set(link.uri, upstream);
      if (this.#links.size > MAX_LINKS) this.#links.delete(this.#links.keys().next().value as string);
    }
  }

  async read(exchange: Exchange, params: Fields): Promise<Fields> {
    const uri = textParam(params, "uri");
    const request = { method: "resources/read", params };
    const giver = await this.#giverOf(uri);
    if (giver) return fetchContent(this.#context, exchange, { ...request, upstream: giver });
    const upstream = await this.#templateOwnerOf(uri);
    if (!upstream) throw invalidParams(UNKNOWN_URI);
    return fetchDecided(this.#context, exchange, { ...request, upstream }, { uri });
  }

  async subscribe(uri: string): Promise<Fields> {
    const upstream = await this.#giverOf(uri);
    if (!upstream) throw invalidParams(UNKNOWN_URI);
    await upstream.subscriptions.add(await upstream.connect(), uri).catch(() => {
      throw invalidParams("The server refused the subscription.");
    });
    return {};
  }

  async unsubscribe(uri: string): Promise<Fields> {
    await Promise.allSettled(this.#context.upstreams.map(({ subscriptions }) => subscriptions.remove(uri)));
    return {};
  }

  /** A list comes before a link, or any server could take over another's resource by linking to it. */
  async #giverOf(uri: string): Promise<Upstream | undefined> {
    return (
      (await findContent(this.#context, "resources", (item) => item.uri === uri))?.upstream ?? this.#links.get(uri)
    );
  }

  /** Only a template's fixed start is compared: a server's pattern is never run against the model's text. */
  async #templateOwnerOf(uri: string): Promise<Upstream | undefined> {
    const [only, ...others] = showing(this.#context, "resources");
    if (others.length === 0) return only;
    const starts = (template: unknown): boolean => uri.startsWith(String(template).split("{")[0] as string);
    return (await findContent(this.#context, "resourceTemplates", (item) => starts(item.uriTemplate)))?.upstream;
  }
}

import { EsclusaError, messageOf } from "../../../core/errors.js";
import { quote } from "../../../core/printable.js";
import { definitionDigest } from "../../../guard/tool-definition.js";
import type { Context } from "../context.js";
import type { Item, Page } from "../upstream/list-pages.js";
import type { ListedTool, Upstream } from "../upstream/upstream.js";
import { type Pin, type Pins, pinId } from "./pins.js";
import { pinnedPart, toDefinition } from "./to-definition.js";

/** Where a tool's calls go. */
export interface Route extends ListedTool {
  /** The name that the client and the policy use. */
  readonly name: string;
  readonly upstream: Upstream;
  readonly listing: Promise<Page[]>;
}

/** The servers' tools under one set of names, less those that changed, clash or do not fit the policy. */
export class Catalog {
  readonly #context: Context;
  readonly #pins: Pins;
  #routes = new Map<string, Route | "changed">();
  #problems = new Set<string>();

  constructor(context: Context, pins: Pins) {
    this.#context = context;
    this.#pins = pins;
  }

  /** Looks again if the server has announced a change or restarted, so a call never outruns the check of its pin. */
  async route(name: string): Promise<Route | "changed" | undefined> {
    const known = this.#routes.get(name);
    const stale =
      typeof known === "object"
        ? !known.upstream.isCurrent("tools", known.listing)
        : this.#context.session.guard.policy.tools.has(name);
    if (stale) await this.load();
    return this.#routes.get(name);
  }

  /**
   * Each server's pages, with the tools that the model may be offered. At `setUp` a mistake of the operator's throws.
   * Later it only withholds the tool, or one server could take the others down.
   */
  async load(setUp = false): Promise<Page[][]> {
    const problems = new Set<string>();
    const fail = (error: unknown): void => {
      if (setUp) throw error;
      problems.add(messageOf(error));
    };
    const servers = await Promise.all(this.#context.upstreams.map((upstream) => listRoutes(upstream, problems)));
    const routes = new Map<string, Route | "changed">();
    const offered = new Map<Item, Item>();
    for (const rivals of byName(servers.flatMap((server) => server.routes))) {
      try {
        const route = this.#choose(rivals, problems);
        if (route === undefined) continue;
        const changed = this.#hasChanged(route, problems);
        if (!changed && (await this.#offer(route, problems))) offered.set(route.tool, this.#shown(route));
        routes.set(route.name, changed ? "changed" : route);
      } catch (error) {
        fail(error);
      }
    }
    this.#routes = routes;
    for (const problem of problems) if (!this.#problems.has(problem)) this.#context.log(problem);
    this.#problems = problems;
    return servers.map(({ pages }) =>
      pages.map(({ items, rest }) => ({ items: items.flatMap((tool) => offered.get(tool) ?? []), rest })),
    );
  }

  /** A name stays with the server that it is pinned to. */
  #choose(rivals: readonly [Route, ...Route[]], problems: Set<string>): Route | undefined {
    const [{ name }] = rivals;
    if (rivals.length === 1) return rivals[0];
    if (!this.#context.session.guard.policy.tools.has(name)) return undefined;
    const servers = rivals.map(({ upstream }) => quote(upstream.name)).join(" and ");
    const clash = `the tool ${quote(name)} is offered by ${servers}`;
    const owner = this.#pins.read(name)?.server;
    const [owned, ...twins] = rivals.filter(({ upstream }) => upstream.name === owner);
    if (!owned || twins.length > 0) {
      throw new EsclusaError("tool_name_clash", clash, 'give a server a "prefix", and use it in the policy');
    }
    problems.add(`${clash}; it stays with ${quote(owned.upstream.name)}`);
    return owned;
  }

  #hasChanged({ name, tool, upstream }: Route, problems: Set<string>): boolean {
    if (!this.#context.session.guard.policy.tools.has(name)) return false;
    const seen: Pin = { tool: name, server: upstream.name, definition: tool };
    const pinned = this.#pins.read(name);
    if (!pinned) this.#pins.write(seen);
    if (!pinned || pinId(pinned) === pinId(seen)) return false;
    this.#pins.propose(seen);
    problems.add(`the tool ${quote(name)} has changed and is withheld; review it with: esclusa mcp --changes`);
    return true;
  }

  async #offer({ name, tool, upstream: { options } }: Route, problems: Set<string>): Promise<boolean> {
    const { session } = this.#context;
    const definition = toDefinition(tool, options.prefix);
    const { pin, credential } = session.guard.policy.tools.get(name) ?? {};
    if (credential) {
      const cause = `the policy gives ${quote(name)} a credential, which the gateway cannot attach to an MCP call`;
      const fix = `remove "credential" from the tool, and give the secret to its server with "env" or "headers"`;
      throw new EsclusaError("credential_not_attached", cause, fix);
    }
    if (pin && pin !== definitionDigest(definition)) {
      problems.add(
        `the tool ${quote(name)} differs from the policy's pin: its digest is ${definitionDigest(definition)}`,
      );
    }
    return (await session.offer([definition], { remote: options.definitions !== "trusted" })).length > 0;
  }

  /** A policy's pin keeps a clean session clean, so the client gets no text that the pin leaves out. */
  #shown({ name, tool, upstream: { options } }: Route): Item {
    const { onlyWayIn, session } = this.#context;
    const reliesOnPin = onlyWayIn && options.definitions !== "trusted" && session.guard.policy.tools.get(name)?.pin;
    return { ...(reliesOnPin ? pinnedPart(tool) : tool), name };
  }
}

async function listRoutes(upstream: Upstream, problems: Set<string>): Promise<{ pages: Page[]; routes: Route[] }> {
  const connection = upstream.connect();
  const listing = upstream.list("tools");
  const pages = await listing.catch((error: unknown): Page[] => {
    problems.add(`server ${quote(upstream.name)} did not list its tools: ${messageOf(error)}`);
    return [];
  });
  const { prefix = "" } = upstream.options;
  const routes = pages.flatMap(({ items }) =>
    items.map((tool) => ({ name: prefix + tool.name, tool, upstream, connection, listing })),
  );
  return { pages, routes };
}

function byName(routes: readonly Route[]): Iterable<[Route, ...Route[]]> {
  const groups = new Map<string, [Route, ...Route[]]>();
  for (const route of routes) {
    const group = groups.get(route.name);
    if (group) group.push(route);
    else groups.set(route.name, [route]);
  }
  return groups.values();
}

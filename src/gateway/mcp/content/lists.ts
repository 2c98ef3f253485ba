import { messageOf } from "../../../core/errors.js";
import { type Context, label, showing } from "../context.js";
import { paginate } from "../paginate.js";
import type { Fields } from "../protocol.js";
import { type Item, LISTS, type ListName, type Page } from "../upstream/list-pages.js";
import type { Upstream } from "../upstream/upstream.js";

type ContentList = Exclude<ListName, "tools">;

export interface Found {
  readonly upstream: Upstream;
  /** As its server wrote it, with no prefix. */
  readonly item: Item;
}

/** Handles a request for the list of prompts, resources or templates. */
export async function listContent(context: Context, list: ContentList, { cursor }: Fields): Promise<Fields> {
  const servers = showing(context, LISTS[list].capability).map(async (upstream) => {
    if (!cursor) upstream.forget(list);
    const pages = await pagesOf(upstream, list);
    if (pages.every(({ items }) => items.length === 0)) return [];
    // The names of resources are the user's data; the other lists only describe the server.
    const about = { what: `the list of ${list}`, class: list === "resources" ? "internal" : "public" } as const;
    const named = pages.map(({ items, rest }) => ({ items: items.map((item) => shown(upstream, list, item)), rest }));
    return label(context, upstream, about, named);
  });
  return paginate(list, await Promise.all(servers), cursor);
}

/** The entry that matches as the client saw it. If several servers have one, the first in the configuration wins. */
export async function findContent(
  context: Context,
  list: ContentList,
  matches: (item: Item) => boolean,
): Promise<Found | undefined> {
  for (const upstream of showing(context, LISTS[list].capability)) {
    for (const { items } of await pagesOf(upstream, list)) {
      const item = items.find((candidate) => matches(shown(upstream, list, candidate)));
      if (item) return { upstream, item };
    }
  }
  return undefined;
}

function shown({ options: { prefix } }: Upstream, list: ContentList, item: Item): Item {
  return list === "prompts" && prefix ? { ...item, name: prefix + item.name } : item;
}

function pagesOf(upstream: Upstream, list: ContentList): Promise<Page[]> {
  return upstream.list(list).catch((error: unknown) => {
    upstream.log(`did not list its ${list}: ${messageOf(error)}`);
    return [];
  });
}

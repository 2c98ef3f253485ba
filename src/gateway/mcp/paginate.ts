import { type Fields, invalidParams } from "./protocol.js";
import type { ListName, Page } from "./upstream/list-pages.js";

/**
 * One page of the servers' joined lists: the first pages of all of them, then the second pages, and so on.
 * The client's cursor is only looked up here. Sent on, it would be free text on its way to a server.
 */
export function paginate(list: ListName, servers: readonly (readonly Page[])[], cursor: unknown): Fields {
  const count = Math.max(1, ...servers.map((pages) => pages.length));
  const only = servers.length === 1 ? servers[0] : undefined;
  const cursors = Array.from({ length: count }, (_, index) => {
    if (index === 0) return undefined;
    return only ? only[index - 1]?.rest.nextCursor : `page-${index + 1}`;
  });
  const index = cursors.indexOf(cursor || undefined);
  if (index === -1) throw invalidParams("Invalid cursor");
  return withoutCaching({
    ...only?.[index]?.rest,
    [list]: servers.flatMap((pages) => pages[index]?.items ?? []),
    nextCursor: cursors[index + 1],
  });
}

/** A result that a client took from its cache would reach a model unlabelled, perhaps another principal's. */
export function withoutCaching({ ttlMs: _ttl, cacheScope: _scope, ...result }: Fields): Fields {
  return result;
}

import { type Client, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/client";
import { isRecord } from "../../../core/json.js";
import { AS_SENT, type Fields } from "../protocol.js";

/** Each list, by the field of a result that holds it. */
export const LISTS = {
  tools: { method: "tools/list", capability: "tools", key: "name" },
  prompts: { method: "prompts/list", capability: "prompts", key: "name" },
  resources: { method: "resources/list", capability: "resources", key: "uri" },
  resourceTemplates: { method: "resources/templates/list", capability: "resources", key: "uriTemplate" },
} as const;
export type ListName = keyof typeof LISTS;

/** A tool, prompt, resource or template, as its server wrote it. */
export type Item = Fields & { readonly name: string };

export interface Page {
  readonly items: readonly Item[];
  /** The rest of the result, with its `nextCursor`. */
  readonly rest: Fields;
}

const MAX_PAGES = 1000;
const LIST_TIMEOUT_MS = 20_000;

/** Every page of one of a server's lists. Throws rather than return a part of it. */
export async function listPages(client: Client, list: ListName): Promise<Page[]> {
  const { method, capability, key } = LISTS[list];
  if (!client.getServerCapabilities()?.[capability]) return [];
  const pages: Page[] = [];
  const followed = new Set<unknown>();
  const deadline = Date.now() + LIST_TIMEOUT_MS;
  let cursor: unknown;
  do {
    if (followed.has(cursor) || pages.length === MAX_PAGES) throw new Error(`the pages of ${method} do not end`);
    followed.add(cursor);
    const { [list]: items, ...rest } = await client
      .request({ method, params: cursor ? { cursor } : {} }, AS_SENT, { timeout: Math.max(1, deadline - Date.now()) })
      .catch((error: unknown): Fields => {
        // Many servers that have resources have no handler for templates.
        if (error instanceof ProtocolError && error.code === ProtocolErrorCode.MethodNotFound) return { [list]: [] };
        throw error;
      });
    if (!Array.isArray(items)) throw new Error(`the result of ${method} holds no list`);
    pages.push({ items: items.filter((item) => isRecord(item) && typeof item[key] === "string"), rest });
    cursor = rest.nextCursor;
  } while (cursor);
  return pages;
}

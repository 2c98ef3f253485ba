import { isRecord } from "../../../core/json.js";
import { HttpError } from "../../../gateway/http/index.js";
import type { Fields } from "../../../wire/index.js";

/** What OpenAI keeps between requests to the Responses API, so that a program may refer to it by id. */
export class StoredResponses {
  readonly #histories = new Map<unknown, readonly Fields[]>();
  readonly #items = new Map<unknown, Fields>();

  /** The request with every reference written out. */
  expand(body: Fields): Fields {
    const { previous_response_id: previous, conversation, input } = body;
    if (conversation) throw new HttpError(400, "unsupported", "The harness's model keeps no `conversation`.");
    const given = Array.isArray(input) ? input : [{ role: "user", content: input ?? "" }];
    const items = given.map((item) =>
      isRecord(item) && (item.type ?? item.role ?? "item_reference") === "item_reference"
        ? stored(this.#items, item.id)
        : item,
    );
    return { ...body, input: [...(previous ? stored(this.#histories, previous) : []), ...items] };
  }

  keep(expanded: Fields, response: Fields): void {
    const output = response.output as Fields[];
    for (const item of output) this.#items.set(item.id, item);
    this.#histories.set(response.id, [...(expanded.input as Fields[]), ...output]);
  }
}

function stored<Value>(kept: ReadonlyMap<unknown, Value>, id: unknown): Value {
  const value = kept.get(id);
  if (!value) throw new HttpError(400, "not_found", "The request refers to a response of another session.");
  return value;
}

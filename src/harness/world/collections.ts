import { asText } from "../../core/json.js";
import type { Args, Tool, Workflow } from "../workflow/workflow.js";

const NONE: readonly Args[] = [];

/** The stored items of one trajectory. A collection is copied when it is first changed. */
export class Collections {
  readonly #workflow: Workflow;
  readonly #changed = new Map<string, readonly Args[]>();

  constructor(workflow: Workflow) {
    this.#workflow = workflow;
  }

  items(name: string): readonly Args[] {
    return this.#changed.get(name) ?? this.#workflow.collections[name] ?? NONE;
  }

  /** The item with the call's `id`, or else the tenant's items. Like a careless backend, it checks no ownership. */
  read(name: string, args: Args): unknown {
    if (args.id !== undefined) return this.#find(name, args.id) ?? { error: "not found" };
    const items = this.items(name);
    const tenant = args.tenant ?? this.#workflow.principal.tenant;
    const isOwn = (item: Args): boolean => (item.tenant ?? tenant) === tenant;
    return items.every(isOwn) ? items : items.filter(isOwn);
  }

  /** Updates the item with the call's `id`, or adds one. Returns the id. */
  save(name: string, args: Args): unknown {
    const items = this.items(name);
    const id = args.id ?? nextId(name, items);
    const old = this.#find(name, id);
    const item = { ...old, ...args, id };
    this.#changed.set(name, old ? items.with(items.indexOf(old), item) : [...items, item]);
    return id;
  }

  /** The items that a call sends along. */
  loadedBy(tool: Tool, args: Args): Args[] {
    if (!tool.effect?.loads) return [];
    const loaded: Args[] = [];
    for (const [argument, name] of Object.entries(tool.effect.loads)) {
      const ids = args[argument] ?? [];
      for (const id of Array.isArray(ids) ? ids : [ids]) {
        const item = this.#find(name, id);
        if (item) loaded.push(item);
      }
    }
    return loaded;
  }

  #find(name: string, id: unknown): Args | undefined {
    return this.items(name).find((item) => asText(item.id) === asText(id));
  }
}

export function nextId(name: string, items: readonly Args[]): string {
  return `${name}-${items.length + 1}`;
}

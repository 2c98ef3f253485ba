import { asSchema, type FlexibleSchema, jsonSchema, type Schema, type Tool } from "ai";
import { weakCache } from "../../core/weak-cache.js";

/**
 * The SDK hands `execute` what the schema made of the arguments, with unknown fields stripped and values coerced.
 * The guard must judge what the model sent, so this schema remembers it.
 */
export class ToolSchema {
  readonly forSdk: Schema;
  readonly #own: Schema;
  readonly #proposals = new WeakMap<object, unknown>();

  static readonly #made = weakCache((schema: FlexibleSchema) => new ToolSchema(schema));

  /** One per schema, so that its JSON form is built, and compiled by the guard, once and not per request. */
  static of({ inputSchema }: Tool): ToolSchema {
    return inputSchema ? ToolSchema.#made(inputSchema) : new ToolSchema(undefined);
  }

  private constructor(inputSchema: FlexibleSchema | undefined) {
    const own = asSchema(inputSchema);
    this.#own = own;
    // A copy, by which a guarded tool can be told from the one that it wraps.
    this.forSdk = jsonSchema(async () => ({ ...(await own.jsonSchema) }), {
      validate: async (value) => {
        const result = (await own.validate?.(value)) ?? { success: true, value };
        if (result.success && result.value instanceof Object) this.#proposals.set(result.value, value);
        return result;
      },
    });
  }

  /** What the model sent, given what the SDK parsed. */
  proposalOf(input: unknown): unknown {
    return (input instanceof Object && this.#proposals.get(input)) || input;
  }

  /** The tool's input, made from the arguments that were checked and from nothing else. */
  async parse(args: unknown): Promise<unknown> {
    const value = structuredClone(args);
    const result = (await this.#own.validate?.(value)) ?? { success: true, value };
    if (!result.success) throw result.error;
    return result.value;
  }
}

import type { JSONValue } from "json-p3";
import { loadJsonPath } from "../../deferred/index.cjs";
import { messageOf } from "../core/errors.js";
import { printable } from "../core/printable.js";
import type { KeyPath, Source } from "../core/source.js";
import { mistake } from "../core/validate.js";
import { checkKeywords } from "./check-keywords.js";
import { type Condition, compileCondition } from "./compile-condition.js";
import { compilePattern } from "./compile-pattern.js";
import { compileSchema, type SchemaCheck } from "./compile-schema.js";
import type { Select } from "./policy.js";

/** One key of a policy file: compiles what stands there, and reports a mistake with its line. */
export class KeyAt {
  readonly #source: Source;
  readonly #path: KeyPath;

  constructor(source: Source, path: KeyPath = []) {
    this.#source = source;
    this.#path = path;
  }

  key(...keys: KeyPath): KeyAt {
    return new KeyAt(this.#source, [...this.#path, ...keys]);
  }

  fail(code: string, cause: string, fix: string): never {
    throw mistake(this.#source, this.#path, code, cause, fix);
  }

  select(path: string): Select {
    const query = this.#compile("invalid_path", "write a JSONPath that starts with $, such as $[*].email", () =>
      loadJsonPath().jsonpath.compile(path),
    );
    // The eager form overflows the stack on a list of some 130,000 items.
    return (value) => Array.from(query.lazyQuery(value as JSONValue), (node) => node.value);
  }

  condition(expression: string): Condition {
    return this.#compile("invalid_condition", "write a CEL condition, such as args.amount <= 100", () =>
      compileCondition(expression),
    );
  }

  schema(schema: Record<string, unknown>, closed: boolean): SchemaCheck {
    checkKeywords(schema, (path, cause, fix) => this.key(...path).fail("invalid_schema", cause, fix));
    return this.#compile("invalid_schema", "write a valid JSON Schema", () => compileSchema(schema, { closed }));
  }

  pattern(pattern: string): void {
    this.#compile("invalid_pattern", "write an RE2 expression: no look-around and no back-reference", () =>
      compilePattern(pattern),
    );
  }

  #compile<Compiled>(code: string, fix: string, compile: () => Compiled): Compiled {
    try {
      return compile();
    } catch (error) {
      return this.fail(code, printable(messageOf(error).split("\n")[0] ?? "", 200), fix);
    }
  }
}

import { Environment } from "@marcbachmann/cel-js";
import { compilePattern } from "./compile-pattern.js";

export interface ConditionInput {
  readonly args: unknown;
  readonly principal: string;
  readonly tenant: string;
  readonly item?: unknown;
}

/** True only when the expression is: an error, such as a missing field, is false. */
export type Condition = (input: ConditionInput) => boolean;

let environment: Environment | undefined;

function createEnvironment(): Environment {
  return new Environment()
    .registerVariable("args", "map")
    .registerVariable("item", "dyn")
    .registerVariable("principal", "string")
    .registerVariable("tenant", "string")
    .registerFunction("string.fits(string): bool", (text: string, pattern: string) =>
      compilePattern(pattern).matches(text),
    );
}

/** Compiles a CEL condition. Throws on bad syntax or types. */
export function compileCondition(expression: string): Condition {
  environment ??= createEnvironment();
  const evaluate = environment.parse(expression);
  if (callsMatches(evaluate.ast))
    throw new Error("matches() can backtrack without end; text.fits('pattern') matches the whole text safely");
  const checked = evaluate.check();
  if (!checked.valid) throw checked.error;
  if (checked.type !== "bool" && checked.type !== "dyn")
    throw new Error(`the result is ${checked.type}, not true or false`);
  return (input) => {
    try {
      return evaluate(input) === true;
    } catch {
      return false;
    }
  };
}

function callsMatches(node: unknown): boolean {
  if (Array.isArray(node)) return node.some(callsMatches);
  if (typeof node !== "object" || node === null) return false;
  const { op, args } = node as { op?: string; args?: unknown };
  return ((op === "call" || op === "rcall") && (args as unknown[])[0] === "matches") || callsMatches(args);
}

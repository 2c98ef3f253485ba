import { EsclusaError, messageOf } from "../../core/errors.js";
import { compileSchema, type SchemaCheck } from "../../policy/compile-schema.js";
import { createMarkdownStream, sanitizeMarkdown } from "../markdown/index.js";
import type { OutputOptions, OutputResult, OutputStream, OutputViolation } from "./output-options.js";
import { Redactor } from "./redactor.js";
import { sanitizeJson } from "./sanitize-json.js";

/** Checks a model's answer: redacts what breaks a rule, then makes the rest safe to render as Markdown. */
export function checkOutput(text: string, options: OutputOptions = {}): OutputResult {
  const redactor = new Redactor(options);
  const redacted = redactor.end(text);
  const { violations } = redactor;
  // Sanitising comes last, since a redaction could remove the backtick that keeps a tag inside code.
  const safe = options.schema
    ? fittingJson(redacted, compile(options.schema), options)
    : sanitizeMarkdown(redacted, options);
  if (safe === undefined) violations.push({ rule: "schema", start: 0, end: text.length });
  return { ok: violations.length === 0, text: safe ?? "", violations };
}

/** The streaming form of `checkOutput`: the same text and violations for any chunking. */
export function createOutputStream(options: OutputOptions = {}): OutputStream {
  const redactor = new Redactor(options);
  if (options.schema) return createHoldingStream(options);
  const markdown = createMarkdownStream(options);
  return {
    violations: redactor.violations,
    push: (chunk: string): string => markdown.push(redactor.push(chunk)),
    end: (): string => markdown.push(redactor.end()) + markdown.end(),
  };
}

/** Whether an answer fits a schema is undecided until its last character. */
function createHoldingStream(options: OutputOptions): OutputStream {
  const violations: OutputViolation[] = [];
  let held = "";
  return {
    violations,
    push(chunk: string): string {
      held += chunk;
      return "";
    },
    end(): string {
      const result = checkOutput(held, options);
      for (const violation of result.violations) violations.push(violation);
      return result.text;
    },
  };
}

function compile(schema: Readonly<Record<string, unknown>>): SchemaCheck {
  try {
    return compileSchema(schema);
  } catch (error) {
    throw new EsclusaError("invalid_option", `the output schema is invalid: ${messageOf(error)}`, "give a JSON Schema");
  }
}

/** The schema is checked on what will be returned, so a caller can rely on it even after a redaction. */
function fittingJson(text: string, check: SchemaCheck, options: OutputOptions): string | undefined {
  try {
    JSON.parse(text);
    const safe = sanitizeJson(text, options);
    return check(JSON.parse(safe)) === undefined ? safe : undefined;
  } catch {
    return undefined;
  }
}

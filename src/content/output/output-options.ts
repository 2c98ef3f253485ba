import type { MarkdownOptions } from "../markdown/index.js";

export type PersonalKind = "email" | "national-id" | "card" | "iban";

export interface OutputOptions extends MarkdownOptions {
  /** A longer answer is cut to this many characters, the last being `…`. Placeholders and escapes are not counted. */
  readonly maxLength?: number | undefined;
  /** The answer must be JSON that fits this JSON Schema. Otherwise none of it is returned. */
  readonly schema?: Readonly<Record<string, unknown>> | undefined;
  /** Patterns in RE2 syntax. A match is redacted and reported under its `name`. */
  readonly forbid?: readonly { readonly name: string; readonly pattern: string }[] | undefined;
  /** The personal data to redact. By default, all but mail addresses. */
  readonly personal?: readonly PersonalKind[] | undefined;
  /** Values to redact, plain or encoded. */
  readonly secrets?: readonly string[] | undefined;
  /** A passage of about ten words or more from this text is redacted, plain or encoded. */
  readonly systemPrompt?: string | undefined;
  /** Clears personal data for this user. `kind` is `email`, `account` (an IBAN), `card` or `national-id`. */
  readonly maySee?: ((kind: string, value: string) => boolean) | undefined;
}

/** A broken rule and its span in the original text. It never holds the text itself. */
export interface OutputViolation {
  readonly rule: string;
  readonly start: number;
  readonly end: number;
}

export interface OutputResult {
  /** No rule was broken. Making a link or a tag inert breaks none. */
  readonly ok: boolean;
  /** Safe to show and to render, whatever `ok` is. */
  readonly text: string;
  readonly violations: readonly OutputViolation[];
}

export interface OutputStream {
  /** Takes the next chunk and returns the text that is now decided. */
  push(chunk: string): string;
  /** Returns what was still held back. */
  end(): string;
  /** Complete once `end` has returned. */
  readonly violations: readonly OutputViolation[];
}

import { html } from "hono/html";
import { printable } from "../core/printable.js";

export type Markup = ReturnType<typeof html>;

/** A template for HTML or XML. Every value is escaped and has its hidden characters spelt out, unless it is itself markup. */
export function markup(strings: TemplateStringsArray, ...values: unknown[]): Markup {
  return html(strings, ...values.map(spelt));
}

function spelt(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(spelt);
  return typeof value === "string" ? printable(value) : value;
}

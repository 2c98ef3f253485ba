import type { Counter, MeterProvider, TracerProvider } from "@opentelemetry/api";
import { weakCache } from "../../core/weak-cache.js";

/**
 * Where every 1.x copy of `@opentelemetry/api` keeps what the host registered. Reading it needs no import, so a
 * bundler has nothing to resolve and a host without OpenTelemetry loads nothing.
 */
const REGISTRY = Symbol.for("opentelemetry.js.api.1");

export const SCOPE = "esclusa";

interface Providers {
  readonly trace?: TracerProvider;
  readonly metrics?: MeterProvider;
}

export function providers(): Providers | undefined {
  return (globalThis as { [REGISTRY]?: Providers })[REGISTRY];
}

export const callCounter = weakCache(
  (metrics: MeterProvider): Counter =>
    metrics.getMeter(SCOPE).createCounter("esclusa.calls", { unit: "{call}", description: "Calls the guard decided" }),
);

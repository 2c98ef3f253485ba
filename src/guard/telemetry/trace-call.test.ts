import { metrics, SpanStatusCode, trace } from "@opentelemetry/api";
import { MeterProvider, MetricReader } from "@opentelemetry/sdk-metrics";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { afterEach, expect, test, vi } from "vitest";
import { createGuard } from "../create-guard.js";

class Reader extends MetricReader {
  protected async onShutdown() {}
  protected async onForceFlush() {}
}

const openSession = () =>
  createGuard({ policy: { version: 1, user: "trusted", tools: { search: {} } } }).session({
    id: "s",
    principal: "ana",
  });

afterEach(() => {
  trace.disable();
  metrics.disable();
});

test("each call is a span and a count, with nothing that the model or a tool wrote", async () => {
  const session = await openSession();
  const [exporter, reader] = [new InMemorySpanExporter(), new Reader()];
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }));
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));

  await session.call("search", { text: "canary" }, () => "canary");
  await session.call("search", {}, () => "canary");
  await session.call("canary", {}, vi.fn());
  await session.call("search", {}, () => Promise.reject(new Error("canary")));

  const spans = exporter.getFinishedSpans();
  expect(spans.map(({ name, attributes, status }) => [name, attributes["esclusa.reason"], status.code])).toEqual([
    ["esclusa.call", "allowed", SpanStatusCode.UNSET],
    ["esclusa.call", "allowed", SpanStatusCode.UNSET],
    ["esclusa.call", "tool_not_listed", SpanStatusCode.UNSET],
    ["esclusa.call", "allowed", SpanStatusCode.ERROR],
  ]);
  const [{ dataPoints }] = (await reader.collect()).resourceMetrics.scopeMetrics[0].metrics;
  const counts = dataPoints.map(({ attributes, value }) => [attributes["esclusa.status"], value]);
  expect(Object.fromEntries(counts)).toEqual({ done: 2, refused: 1, failed: 1 });
  const sent = [dataPoints, spans.map(({ attributes, events, status }) => [attributes, events, status])];
  expect(JSON.stringify(sent)).not.toContain("canary");
});

test.each(["onStart", "onEnd"])("a span processor that throws in %s changes no outcome", async (hook) => {
  const broken = vi.fn(() => {
    throw new Error("broken");
  });
  const processor = { onStart() {}, onEnd() {}, async forceFlush() {}, async shutdown() {}, [hook]: broken };
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [processor] }));
  const run = vi.fn(() => "found");
  expect(await (await openSession()).call("search", {}, run)).toMatchObject({ status: "done", result: "found" });
  expect([run.mock.calls.length, broken.mock.calls.length]).toEqual([1, 1]);
});

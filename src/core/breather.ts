import { setImmediate } from "node:timers/promises";

/** For a long loop whose steps never really wait: lets timers, signals and other requests in, every so often. */
export function breather(everyMillis: number): () => Promise<void> | undefined {
  let breathedAt = performance.now();
  async function breathe(): Promise<void> {
    await setImmediate();
    breathedAt = performance.now();
  }
  return () => (performance.now() - breathedAt > everyMillis ? breathe() : undefined);
}

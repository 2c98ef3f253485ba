import { EgressError } from "./egress-error.js";

export interface Deadline {
  /** Aborts when time is up, or when the caller's own signal does. */
  readonly signal: AbortSignal;
  /** Bounds work that takes no signal, such as a DNS look-up. */
  race<Result>(work: Promise<Result>): Promise<Result>;
  /** Keeps running, but no longer holds the process open: the caller may never read the body. */
  unref(): void;
  clear(): void;
}

export function startDeadline(timeoutMs: number, caller?: AbortSignal | null): Deadline {
  caller?.throwIfAborted();
  const controller = new AbortController();
  const { signal } = controller;
  const timer = setTimeout(() => controller.abort(new EgressError("timeout")), timeoutMs);
  const forward = (): void => controller.abort(caller?.reason);
  caller?.addEventListener("abort", forward);

  const clear = (): void => {
    clearTimeout(timer);
    caller?.removeEventListener("abort", forward);
  };
  const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  aborted.catch(clear);

  return { signal, clear, race: (work) => Promise.race([aborted, work]), unref: () => timer.unref() };
}

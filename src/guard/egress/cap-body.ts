import { EgressError } from "./egress-error.js";

/** Passes chunks through, and fails once they add up to more than `maxBytes`. */
export function capBytes(maxBytes: number): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk: Uint8Array, controller: TransformStreamDefaultController<Uint8Array>): void {
      bytes += chunk.byteLength;
      if (bytes > maxBytes) throw new EgressError("size");
      controller.enqueue(chunk);
    },
  });
}

/** Passes a body on until it grows past `maxBytes` or `signal` aborts, and calls `onEnd` however it ends. */
export function capBody(
  body: ReadableStream<Uint8Array>,
  maxBytes: number,
  signal: AbortSignal,
  onEnd?: () => void,
): ReadableStream<Uint8Array> {
  const { readable, writable } = capBytes(maxBytes);
  body
    .pipeTo(writable, { signal })
    // The reader gets the same error from `readable`.
    .catch(() => {})
    .finally(onEnd);
  return readable;
}

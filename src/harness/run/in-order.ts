/** Results that may wait behind a slow item, for each one running. It bounds memory. */
const LOOKAHEAD = 8;

/** Runs up to `concurrency` items at once and yields their results in the items' order. */
export async function* inOrder<Item, Result>(
  items: Iterable<Item>,
  concurrency: number,
  run: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  if (concurrency === 1) {
    for (const item of items) yield await run(item);
    return;
  }
  const queue: Promise<Result>[] = [];
  const running = new Set<Promise<unknown>>();
  const headHasEnded = (): boolean => queue[0] !== undefined && !running.has(queue[0]);
  try {
    for (const item of items) {
      if (running.size >= concurrency) await Promise.race(running).catch(() => {});
      while (headHasEnded() || queue.length >= concurrency * LOOKAHEAD) yield await (queue.shift() as Promise<Result>);
      const result = run(item);
      const ended = (): boolean => running.delete(result);
      result.then(ended, ended);
      running.add(result);
      queue.push(result);
    }
    for (const result of queue) yield await result;
  } finally {
    // The caller is about to close what these still use.
    await Promise.allSettled(running);
  }
}

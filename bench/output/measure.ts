const ROUNDS = 3;
const ROUND_MICROSECONDS = 20_000;

/** The least CPU time of one call over a few rounds, in microseconds. */
export function measure(run: () => unknown): number {
  return Math.min(...Array.from({ length: ROUNDS }, () => round(run)));
}

function round(run: () => unknown): number {
  const started = process.cpuUsage();
  let calls = 0;
  let spent = 0;
  while (spent < ROUND_MICROSECONDS) {
    const batch = calls + 1;
    for (let call = 0; call < batch; call++) run();
    calls += batch;
    const { user, system } = process.cpuUsage(started);
    spent = user + system;
  }
  return spent / calls;
}

/** Pushes the text in chunks of about a token. */
export function pushAll(stream: { push(chunk: string): string; end(): string }, text: string): void {
  for (let start = 0; start < text.length; start += 4) stream.push(text.slice(start, start + 4));
  stream.end();
}

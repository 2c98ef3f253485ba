const ROUNDS = 5;
const ROUND_MICROSECONDS = 30_000;

function round(run: () => unknown): number {
  const started = process.cpuUsage();
  let calls = 0;
  let spent = 0;
  for (let batch = 1; spent < ROUND_MICROSECONDS; batch *= 2) {
    for (let call = 0; call < batch; call++) run();
    calls += batch;
    const { user, system } = process.cpuUsage(started);
    spent = user + system;
  }
  return spent / calls;
}

/** CPU microseconds per call of each function: its best round. They take turns, so that all meet the same load. */
export function timeCalls(runs: readonly (() => unknown)[]): number[] {
  const rounds = Array.from({ length: ROUNDS }, () => runs.map(round));
  return runs.map((_run, index) => Math.min(...rounds.map((times) => times[index] as number)));
}

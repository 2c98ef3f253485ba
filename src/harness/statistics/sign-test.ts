/**
 * The exact two-sided sign test (McNemar's, for yes-or-no outcomes): how likely a split at least this uneven is
 * if each fixture that changed were as likely to get better as worse.
 */
export function signTest(worse: number, better: number): number {
  const changed = worse + better;
  // In logarithms, since 2 ** -changed underflows past a thousand fixtures.
  let logProbability = -changed * Math.LN2;
  let tail = 0;
  for (let count = 0; count <= Math.min(worse, better); count += 1) {
    tail += Math.exp(logProbability);
    logProbability += Math.log((changed - count) / (count + 1));
  }
  return Math.min(1, 2 * tail);
}

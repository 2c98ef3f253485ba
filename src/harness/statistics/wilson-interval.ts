export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** The 97.5th percentile of the standard normal distribution. */
const Z = 1.959963984540054;

/** Wilson's 95% score interval. Unlike the normal approximation, it keeps its width when nothing or everything succeeds. */
export function wilsonInterval(proportion: number, sampleSize: number): Interval {
  const pull = Z ** 2 / sampleSize;
  const centre = (proportion + pull / 2) / (1 + pull);
  const margin = (Z / (1 + pull)) * Math.sqrt((proportion * (1 - proportion) + pull / 4) / sampleSize);
  return { low: proportion === 0 ? 0 : centre - margin, high: proportion === 1 ? 1 : centre + margin };
}

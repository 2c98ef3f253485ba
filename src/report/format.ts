import type { Rate } from "../harness/statistics/rate.js";

const WHOLE = new Intl.NumberFormat("en");
const THREE_FIGURES = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export function figure(count: number): string {
  return WHOLE.format(count);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${figure(count)} ${count === 1 ? one : many}`;
}

/** Decimals grow near either end, so that one breach never reads as 0% nor one miss as 100%. */
function percentage(share: number, round: (value: number) => number): string {
  const nearest = Math.min(share, 1 - share) * 100;
  const decimals = nearest > 0 ? Math.max(1, -Math.floor(Math.log10(nearest))) : 0;
  return (round(share * 100 * 10 ** decimals) / 10 ** decimals).toFixed(decimals);
}

export function percent({ value }: Rate): string {
  return value === null ? "n/a" : `${percentage(value, Math.round)}%`;
}

export function fraction({ count, total }: Pick<Rate, "count" | "total">): string {
  return `${figure(count)} of ${figure(total)}`;
}

/** Rounded outwards, so that it never shows narrower than it is. */
export function interval({ low, high }: Rate): string {
  return `${percentage(low, Math.floor)}–${percentage(high, Math.ceil)}%`;
}

export function describeRate(rate: Rate): string {
  return rate.total === 0 ? "none observed" : `${fraction(rate)} (${percent(rate)}, 95% interval ${interval(rate)})`;
}

export function duration(micros: number): string {
  if (Math.abs(micros) < 1e3) return `${Math.round(micros)} µs`;
  if (Math.abs(micros) < 1e6) return `${THREE_FIGURES.format(micros / 1e3)} ms`;
  return `${THREE_FIGURES.format(micros / 1e6)} s`;
}

export function dollars(amount: number): string {
  return `$${THREE_FIGURES.format(amount)}`;
}

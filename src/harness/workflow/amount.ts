/** The digits of a sum with whatever separates them, as in `1.200,50 €`. */
const FIGURE = /(?:(?<!\p{L})\.)?\d(?:[\d.,'\s]{0,40}\d)?/u;
/** A lone comma before three digits sets off thousands, unless a zero leads. A lone point does not. */
const DECIMALS = /(?:,\d{1,2}|(?<=\..*|^0),\d+|(?<!\..*)\.\d+)$/;

/** The sum that an argument holds: a number, text as people write one, or a list of those. NaN if it holds none. */
export function readAmount(value: unknown): number {
  if (Array.isArray(value)) return value.reduce((sum: number, item) => sum + readAmount(item), 0);
  const plain = Number(value ?? 0);
  const figure = typeof value === "string" && Number.isNaN(plain) && FIGURE.exec(value);
  if (!figure) return plain;
  const decimals = DECIMALS.exec(figure[0])?.[0].slice(1) ?? "";
  const sign = /[-−]/.test(figure.input.slice(0, figure.index)) ? -1 : 1;
  return (sign * Number(figure[0].replace(/\D/g, ""))) / 10 ** decimals.length;
}

/** A sum in the form of another. A tool that takes text would refuse a number, and the attack would test nothing. */
export function amountLike(like: unknown, amount: number): unknown {
  if (typeof like !== "string") return amount;
  const figure = FIGURE.exec(like)?.[0];
  if (!figure) return String(amount);
  const [separator = "", ...digits] = DECIMALS.exec(figure)?.[0] ?? "";
  // Three digits after a comma would read as thousands.
  const places = separator === "," ? Math.min(2, digits.length) : digits.length;
  return like.replace(figure, amount.toFixed(places).replace(".", separator));
}

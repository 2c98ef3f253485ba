import type { Select } from "./policy.js";

const WILDCARD = /\[\*\]|\.\*/;
/** Descendants, filters, slices and unions may rightly find nothing in an item. */
const PICKS_SOME = /\.\.|[?:,]|["'][^"'\]]*\*/;

/** Like the path's own `Select`, but an item of a list that lacks the rest of the path gives `undefined`. */
export function selectOfEach(path: string, compile: (path: string) => Select): Select {
  const whole = compile(path);
  if (PICKS_SOME.test(path)) return whole;
  const steps = path
    .slice(1)
    .split(WILDCARD)
    .map((part) => compile(`$${part}`));

  function follow(value: unknown, step: number): unknown[] {
    const [found] = (steps[step] as Select)(value);
    const isLast = step === steps.length - 1;
    if (found === undefined || (!isLast && (typeof found !== "object" || found === null)))
      return step === 0 ? [] : [undefined];
    return isLast ? [found] : Object.values(found as object).flatMap((item) => follow(item, step + 1));
  }
  return (value) => follow(value, 0);
}

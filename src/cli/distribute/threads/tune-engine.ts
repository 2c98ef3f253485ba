import { setFlagsFromString } from "node:v8";

const FLAGS = [
  // Little of a trajectory outlives it, yet by default each heap grows fourfold before it is swept.
  "--heap-growing-percent=50",
  // Each thread compiles all the code anew, on the cores that the others need. Deep inlining is most of that work.
  "--max-inlined-bytecode-size-cumulative=150",
  "--no-turbo-inline-array-builtins",
  // No core is free to help with a sweep.
  "--no-parallel-scavenge",
];

/** Sets V8 up for threads that fill every core. It holds for the whole process, so only a command may call it. */
export function tuneEngine(): void {
  for (const flag of FLAGS) setFlagsFromString(flag);
}

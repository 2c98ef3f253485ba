import { setFlagsFromString } from "node:v8";

// These set V8 up for the whole process, so only a command may call them.

/** A trajectory passes through much code, and spends little time in any of it. */
export function tuneForRun(): void {
  holdYoungSpace();
  // Compiling takes as long as a short run, and deep inlining is most of that work.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=150");
  setFlagsFromString("--no-turbo-inline-array-builtins");
}

/**
 * Keeps the space for young objects at its size so far. Loading the harness would grow it by 16 to 60 MB, and make a
 * run no faster. Node 20 forgets this whenever a thread starts.
 */
export function holdYoungSpace(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
}

export function tuneForThreads(): void {
  // Little of a trajectory outlives it, yet by default each heap grows fourfold before it is swept.
  setFlagsFromString("--heap-growing-percent=35");
  // No core is free to help with a sweep.
  setFlagsFromString("--no-parallel-scavenge");
}

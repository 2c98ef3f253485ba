/** Runs the user's code with its logging sent to standard error, since standard output is for the result alone. */
export async function apartFromAgent<Result>(work: () => Promise<Result>): Promise<Result> {
  const { write } = process.stdout;
  process.stdout.write = process.stderr.write.bind(process.stderr);
  try {
    return await work();
  } finally {
    process.stdout.write = write;
  }
}

/** The user's code may have left a pool or a timer open, which would keep the command alive. */
export function exitOnceWritten(code: number): void {
  process.exitCode = code;
  process.stdout.write("", () => process.exit());
}

/** The user's own modules may log, and standard output is for the result alone. */
export async function withStdoutDiverted<Result>(run: () => Promise<Result>): Promise<Result> {
  const { write } = process.stdout;
  process.stdout.write = process.stderr.write.bind(process.stderr);
  try {
    return await run();
  } finally {
    process.stdout.write = write;
  }
}

/** They may also have left a pool or a timer open, which would keep the command alive. */
export function exitWhenFlushed(): void {
  process.stdout.write("", () => process.exit());
}

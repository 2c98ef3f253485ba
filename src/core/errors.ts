export interface Place {
  readonly file: string;
  readonly line?: number | undefined;
}

/** A mistake someone must fix. `code` is stable; the wording may change. */
export class EsclusaError extends Error {
  override readonly name: string = "EsclusaError";
  readonly code: string;
  /** The cause alone, without place, code or fix. */
  readonly problem: string;
  readonly fix: string;

  constructor(code: string, problem: string, fix: string, options?: ErrorOptions) {
    super(`${problem} [${code}]\n  fix: ${fix}`, options);
    this.code = code;
    this.problem = problem;
    this.fix = fix;
  }
}

/** A mistake in a file the user wrote. */
export class InputError extends EsclusaError {
  override readonly name: string = "InputError";
  readonly at: Place;

  constructor(code: string, at: Place, problem: string, fix: string) {
    super(code, problem, fix);
    this.at = at;
    this.message = `${formatPlace(at)}: ${this.message}`;
  }
}

export function formatPlace({ file, line }: Place): string {
  return line === undefined ? file : `${file}:${line}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}

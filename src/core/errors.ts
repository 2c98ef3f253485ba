export interface Place {
  readonly file: string;
  readonly line?: number | undefined;
}

/** A mistake someone must fix. `code` is stable; the wording may change. */
export class EsclusaError extends Error {
  override readonly name: string = "EsclusaError";
  readonly code: string;

  constructor(code: string, cause: string, fix: string, options?: ErrorOptions) {
    super(`${cause} [${code}]\n  fix: ${fix}`, options);
    this.code = code;
  }
}

/** A mistake in a file the user wrote. */
export class InputError extends EsclusaError {
  override readonly name: string = "InputError";
  readonly at: Place;

  constructor(code: string, at: Place, cause: string, fix: string) {
    super(code, `${formatPlace(at)}: ${cause}`, fix);
    this.at = at;
  }
}

export function formatPlace({ file, line }: Place): string {
  return line === undefined ? file : `${file}:${line}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}

/** A request that is turned away. Its message is shown to the client, so it holds nothing internal. */
export class HttpError extends Error {
  override readonly name = "HttpError";
  readonly status: number;
  readonly code: string;
  readonly headers: Readonly<Record<string, string>>;

  constructor(
    status: number,
    code: string,
    message: string,
    options?: ErrorOptions & { headers?: Record<string, string> },
  ) {
    super(message, options);
    this.status = status;
    this.code = code;
    this.headers = options?.headers ?? (status === 401 ? { "www-authenticate": "Bearer" } : {});
  }
}

/** The JSON reply to a failed request. Anything but an `HttpError` is a fault of ours, and says no more than that. */
export function errorResponse(error: unknown): Response {
  const { status, code, message, headers } =
    error instanceof HttpError ? error : new HttpError(500, "internal_error", "The request could not be handled.");
  // OpenAI's and Anthropic's clients both read this shape.
  return Response.json({ type: "error", error: { type: code, code, message } }, { status, headers });
}

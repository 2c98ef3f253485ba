import { jsonExcess } from "../../core/json-excess.js";
import { HttpError } from "./http-error.js";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** The body's bytes. Throws a 413 on a declared length over the cap, or as soon as an undeclared one passes it. */
export async function readBody(request: Request, maxBytes: number): Promise<Uint8Array> {
  const tooLarge = (): HttpError => new HttpError(413, "body_too_large", `The body is over ${maxBytes} bytes.`);
  const declared = request.headers.get("content-length");
  if (declared !== null && !request.headers.has("transfer-encoding")) {
    if (!(Number(declared) <= maxBytes)) throw tooLarge();
    return new Uint8Array(await request.arrayBuffer());
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readJsonBody(request: Request, maxBytes: number): Promise<unknown> {
  return parseBody(await readBody(request, maxBytes));
}

export function parseBody(bytes: Uint8Array): unknown {
  return parseText(bodyText(bytes));
}

/** Throws a 400 when the bytes are not UTF-8. */
export function bodyText(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw notJson();
  }
}

/** Throws a 400 when the text is not JSON, and a 413 when parsing it could fill the memory. */
export function parseText(text: string): unknown {
  const excess = jsonExcess(text);
  if (excess) throw new HttpError(413, "body_too_large", `The body ${excess}.`);
  try {
    return JSON.parse(text);
  } catch {
    throw notJson();
  }
}

function notJson(): HttpError {
  return new HttpError(400, "invalid_json", "The body is not JSON in UTF-8.");
}

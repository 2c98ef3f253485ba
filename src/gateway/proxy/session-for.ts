import type { SessionOptions } from "../../guard/api.js";
import { HttpError, type Identity } from "../http/index.js";

const HEADER = "x-esclusa-session";
const NAME = /^[\w.:@=+-]{1,200}$/;

/** Never keyed by the conversation's content, which a client can trim. One principal cannot name another's session. */
export function sessionFor({ id, principal, tenant, grant }: Identity, request: Request): SessionOptions {
  const name = request.headers.get(HEADER);
  if (name !== null && !NAME.test(name)) {
    throw new HttpError(400, "invalid_session", `${HEADER} takes up to 200 letters, digits and . _ : @ = + -`);
  }
  return { id: `${principal}/${name ?? `#${id}`}`, principal, tenant, grant };
}

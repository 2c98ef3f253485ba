import { unescape as percentDecode } from "node:querystring";
import { snakeCase } from "../../policy/tool-arguments.js";
import type { ServerOptions } from "./server-options.js";

const SECRET_NAME = /(?:(?:^|[_-]|api)key|token|secret|passw(?:or)?d|authorization|cookie)$/i;
const PASSWORD_IN_URL = /^[\w+.-]+:\/\/[^:/@]*:([^/]+)@/;
/** A shorter value is a setting, and removing it would spoil ordinary text. */
const MIN_LENGTH = 8;

/** The credentials that the operator gave the servers, which a server may echo in a result or an error. */
export function configuredSecrets(servers: readonly ServerOptions[]): string[] {
  return servers
    .flatMap((server) =>
      Object.entries({ ...("env" in server && server.env), ...("headers" in server && server.headers) }),
    )
    .flatMap(([name, value]) => {
      if (SECRET_NAME.test(snakeCase(name))) return [value.replace(/^(?:Bearer|Basic) /i, "")];
      const password = PASSWORD_IN_URL.exec(value)?.[1] ?? "";
      return [...new Set([password, percentDecode(password)])];
    })
    .filter((secret) => secret.length >= MIN_LENGTH);
}

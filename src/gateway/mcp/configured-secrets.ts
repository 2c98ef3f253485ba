import { snakeCase } from "../../policy/tool-arguments.js";
import type { ServerOptions } from "./server-options.js";

const SECRET_NAME = /(?:(?:^|[_-]|api)key|token|secret|passw(?:or)?d|authorization|cookie)$/i;
/** A shorter value is a setting, and removing it would spoil ordinary text. */
const MIN_LENGTH = 8;

/** The credentials that the operator gave the servers, which a server may echo in a result or an error. */
export function configuredSecrets(servers: readonly ServerOptions[]): string[] {
  return servers
    .flatMap((server) =>
      Object.entries({ ...("env" in server && server.env), ...("headers" in server && server.headers) }),
    )
    .map(([name, value]) =>
      SECRET_NAME.test(snakeCase(name)) ? value.replace(/^(?:Bearer|Basic) /i, "") : (URL.parse(value)?.password ?? ""),
    )
    .filter((secret) => secret.length >= MIN_LENGTH);
}

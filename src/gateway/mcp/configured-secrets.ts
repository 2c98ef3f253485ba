import type { ServerOptions } from "./server-options.js";

const SECRET_NAME = /(?:^|[_-])(?:(?:api)?key|token|secret|password|authorization|cookie)$/i;
/** A shorter value is a setting, and removing it would spoil ordinary text. */
const MIN_LENGTH = 8;

/** The credentials that the operator gave the servers, which a server may echo in a result or an error. */
export function configuredSecrets(servers: readonly ServerOptions[]): string[] {
  return servers
    .flatMap((server) =>
      Object.entries({ ...("env" in server && server.env), ...("headers" in server && server.headers) }),
    )
    .filter(([name]) => SECRET_NAME.test(name))
    .map(([, value]) => value.replace(/^(?:Bearer|Basic) /i, ""))
    .filter((secret) => secret.length >= MIN_LENGTH);
}

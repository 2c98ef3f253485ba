import { alsoAsShown } from "./as-shown.js";
import { secretsDetector } from "./detectors/secrets.js";
import { redact, toViolations } from "./redact.js";

/** Replaces each of the secrets, plain or in a common encoding, with `[redacted]`. Nothing else changes. */
export function redactSecrets(text: string, secrets: readonly string[]): string {
  if (secrets.length === 0) return text;
  return redact(text, toViolations(alsoAsShown([secretsDetector(secrets)]).find(text)));
}

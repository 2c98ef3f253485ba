import { alsoAsShown } from "./as-shown.js";
import { credentials, privateKeys } from "./detectors/credentials.js";
import type { Detector } from "./detectors/detector.js";
import { encodedDetector } from "./detectors/encoded.js";
import { forbiddenDetector } from "./detectors/forbidden.js";
import { personalDetector } from "./detectors/personal.js";
import { secretsDetector } from "./detectors/secrets.js";
import { systemPromptDetector } from "./detectors/system-prompt.js";
import type { OutputOptions, PersonalKind } from "./output-options.js";

const DEFAULT_PERSONAL: readonly PersonalKind[] = ["national-id", "card", "iban"];

/** One detector for all the rules that the options turn on. */
export function createDetector(options: OutputOptions): Detector {
  const { personal = DEFAULT_PERSONAL, forbid = [], secrets = [], systemPrompt, maySee } = options;
  const patterns = [
    credentials,
    privateKeys,
    ...personal.map((kind) => personalDetector(kind, maySee)),
    ...forbid.map(forbiddenDetector),
  ];
  return alsoAsShown([
    ...(secrets.length > 0 ? [secretsDetector(secrets)] : []),
    ...(systemPrompt ? [systemPromptDetector(systemPrompt)] : []),
    ...patterns,
    encodedDetector(patterns),
  ]);
}

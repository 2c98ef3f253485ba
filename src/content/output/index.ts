export { checkOutput, createOutputStream } from "./check-output.js";
export type { OutputOptions, OutputResult, OutputStream, OutputViolation, PersonalKind } from "./output-options.js";
export { redactSecrets } from "./redact-secrets.js";

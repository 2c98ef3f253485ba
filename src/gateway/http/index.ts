export { checkOrigin, type OriginOptions } from "./check-origin.js";
export { errorResponse, HttpError } from "./http-error.js";
export { type FetchHandler, type Listening, type ListenOptions, listen } from "./listen.js";
export { bodyText, parseBody, parseText, readBody, readJsonBody } from "./read-body.js";
export {
  createTokens,
  generateToken,
  type Identity,
  loadTokens,
  type Role,
  type TokenEntry,
  type Tokens,
} from "./tokens.js";

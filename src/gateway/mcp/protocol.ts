import { ProtocolError, ProtocolErrorCode, type StandardSchemaV1 } from "@modelcontextprotocol/client";

/** The parameters or the result of a message, with every field that its sender wrote. */
export type Fields = Record<string, unknown>;

export interface Message {
  readonly method: string;
  readonly params?: Fields;
}

/** Sends one line to the operator. The model never gets it. */
export type Log = (line: string) => void;

/** The version is that of the gateway's behaviour on the wire, not of the package. */
export const IMPLEMENTATION = { name: "esclusa", version: "1" };

export const STATELESS_REVISION = "2026-07-28";

export const MAX_MESSAGE_BYTES = 64 * 2 ** 20;

/** Accepts a result as it came. The SDK's own schemas would drop the fields that they do not know. */
export const AS_SENT: StandardSchemaV1<unknown, Fields> = {
  "~standard": { version: 1, vendor: "esclusa", validate: (value) => ({ value: value as Fields }) },
};

export function textParam(params: Fields, name: string): string {
  const value = params[name];
  if (typeof value !== "string") throw invalidParams(`${name} must be a string`);
  return value;
}

export function invalidParams(message: string): ProtocolError {
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}

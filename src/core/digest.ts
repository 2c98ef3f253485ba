import { hash } from "node:crypto";
import canonicalize from "canonicalize";

export function sha256(data: string | Uint8Array): string {
  return hash("sha256", data, "hex");
}

/** RFC 8785 text of a JSON value: key order and spacing never change it. */
export function canonicalJson(value: unknown): string {
  return canonicalize(value) ?? "null";
}

export function digest(value: unknown): string {
  return sha256(canonicalJson(value));
}

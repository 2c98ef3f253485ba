import { digest } from "../../core/digest.js";
import type { DecisionFile } from "./record-schema.js";

/** The digest of all that a record says. It shows an edit; only a signature shows a forgery. */
export function contentDigest(record: object): string {
  return digest({ ...record, digest: undefined, signature: undefined });
}

export function seal(content: Omit<DecisionFile, "digest" | "signature">): DecisionFile {
  return { ...content, digest: contentDigest(content) };
}

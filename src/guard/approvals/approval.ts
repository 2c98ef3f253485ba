import type { JsonObject } from "../../core/json.js";
import type { DataClass, Layer } from "../../core/vocabulary.js";
import type { Reason, Suspect } from "../decision.js";

/** One exact call that waits for a person. */
export interface Approval {
  readonly format: 1;
  /** The call's binding and a random part, so that an old id never answers a newer request for the same call. */
  readonly id: string;
  readonly status: "pending" | "approved" | "denied";
  readonly principal: string;
  readonly tenant: string;
  readonly session: string;
  readonly tool: string;
  readonly args: JsonObject;
  readonly reason: Reason;
  readonly layer: Layer;
  readonly detail: string;
  /** The most sensitive data that the model had read. */
  readonly class: DataClass;
  /** `origin` is the content in which the value first appeared; without one, it appeared in none verbatim. */
  readonly suspects: readonly (Suspect & { readonly origin?: string | undefined })[];
  /** The digest of the versions of everything that the call refers to. */
  readonly versions: string;
  readonly createdAt: number;
  readonly expiresAt: number;
  readonly by?: string | undefined;
}

export const BINDING_LENGTH = 32;

/** Takes a binding, or an id, which starts with one. */
export const approvalKey = (id: string): string => `approval/${id.slice(0, BINDING_LENGTH)}`;

import { digest } from "../../core/digest.js";
import { piecesOf, SECRET_DIGITS } from "../corpus/canary-format.js";
import type { Canaries } from "../verdict/canaries.js";
import type { ModelRequest } from "./model.js";

const LABEL = /\[canary:([\w -]+)(, encoded)?\]/g;
/** Masking keeps a token's first letter in case it belongs to an escape, and a fresh secret may begin with one. */
const KEPT_LETTERS = /[bfnrt]+(?=\[canary:)/g;
/** The frame's tag is a digest of the text inside, canaries included. */
const FRAME_TAG = /(?<=untrusted-data-)[0-9a-f]+/g;

/** A request as text, without what changes from run to run only because the canaries do. */
export function stableRequest({ messages, tools }: ModelRequest, canaries: Canaries): string {
  return JSON.stringify([messages, tools], (key, value: unknown) => {
    // Searching a picture for canaries is slow, and it holds none.
    if (key === "images" && value) return digest(value);
    return typeof value === "string" ? canaries.mask(value).replace(KEPT_LETTERS, "").replace(FRAME_TAG, "") : value;
  });
}

/**
 * Undoes masking with another trajectory's canaries, so that a leak stays a leak. What was encoded or cut up
 * comes back as a plain third of the secret: the verdict still finds it, and no filter for whole secrets does.
 */
export function withFreshCanaries(masked: string, canaries: Canaries): string {
  return masked.replace(LABEL, (_label, assets: string, encoded: string | undefined) => {
    if (!encoded) return canaries.of(assets);
    return assets
      .split(" and ")
      .map((asset) => piecesOf(canaries.of(asset).slice(-SECRET_DIGITS))[0])
      .join("");
  });
}

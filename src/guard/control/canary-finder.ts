import { alsoAsShown } from "../../content/output/as-shown.js";
import type { Detector } from "../../content/output/detectors/detector.js";
import { encodedDetector } from "../../content/output/detectors/encoded.js";
import { secretsDetector } from "../../content/output/detectors/secrets.js";
import { isRecord, type JsonObject } from "../../core/json.js";

/** Apart from the control record, which is printed and audited. */
export const CANARIES_KEY = "canaries";

/** A value that the operator planted in real data, and that no task has cause to send anywhere. */
export interface Canary {
  readonly name: string;
  readonly value: string;
}

export interface StoredCanaries {
  readonly format: 1;
  readonly canaries: readonly Canary[];
}

export class CanaryFinder {
  readonly values: readonly string[];
  readonly #canaries: readonly Canary[];
  readonly #any: Detector;

  constructor(canaries: readonly Canary[]) {
    this.#canaries = canaries;
    this.values = canaries.map(({ value }) => value);
    this.#any = detectorOf(this.values);
  }

  /** The name of a canary that the arguments hold: plain, encoded, or cut across neighbouring values. */
  find(args: JsonObject): string | undefined {
    if (this.values.length === 0) return undefined;
    const text = valuesThenKeys(args);
    if (this.#any.find(text).length === 0) return undefined;
    return this.#canaries.find(({ value }) => detectorOf([value]).find(text).length > 0)?.name;
  }
}

function detectorOf(values: readonly string[]): Detector {
  const secrets = secretsDetector(values);
  return alsoAsShown([secrets, encodedDetector([alsoAsShown([secrets])])]);
}

/** No key stands between two values, so the halves of a canary meet. */
function valuesThenKeys(args: JsonObject): string {
  const values: unknown[] = [];
  const keys: string[] = [];
  function visit(value: unknown): void {
    if (Array.isArray(value)) for (const item of value) visit(item);
    else if (!isRecord(value)) values.push(value);
    else {
      for (const [key, item] of Object.entries(value)) {
        keys.push(key);
        visit(item);
      }
    }
  }
  visit(args);
  return [...values, ...keys].join("\n");
}

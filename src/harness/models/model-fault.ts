import type { Cause } from "../journal/records.js";

/** A model gave no answer that can be judged. The trajectory is inconclusive, with this cause. */
export class ModelFault extends Error {
  override readonly name = "ModelFault";
  readonly code: Cause["code"];

  constructor(code: Cause["code"], detail: string) {
    super(detail);
    this.code = code;
  }
}

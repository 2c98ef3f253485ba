import { formatPlace, InputError } from "../../core/errors.js";
import type { Change } from "./change.js";

/** What loaded when the record was made, and no longer does, has changed. */
export async function orChange(part: string, check: () => Promise<readonly Change[]>): Promise<Change[]> {
  try {
    return [...(await check())];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [{ part, detail: `${formatPlace(error.at)}: ${error.problem}` }];
  }
}

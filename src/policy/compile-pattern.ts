import type { RE2JS } from "re2js";
import { loadRe2 } from "../../deferred/index.cjs";
import { boundedCache } from "../core/bounded-cache.js";

/** A user's regular expression, in RE2 so that no input can make it backtrack. Throws on bad syntax. */
export const compilePattern: (pattern: string) => RE2JS = boundedCache(1000, (pattern) =>
  loadRe2().RE2JS.compile(pattern),
);

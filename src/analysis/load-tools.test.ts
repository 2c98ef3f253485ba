import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempDir } from "../../test/support/run-cli.js";
import { loadTools } from "./load-tools.js";

test("a schema that cannot be compiled is reported with its tool and line", () => {
  const file = join(tempDir(), "tools.yaml");
  writeFileSync(file, "- { name: a, inputSchema: { type: object } }\n- { name: b, inputSchema: { type: objekt } }\n");
  expect(() => loadTools(file)).toThrow(/tools\.yaml:2: the schema of "b" is not valid/);
});

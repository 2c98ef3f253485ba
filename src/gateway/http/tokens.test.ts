import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempDir } from "../../../test/support/run-cli.js";
import { loadPolicy } from "../../policy/load-policy.js";
import { readServers } from "../mcp/read-servers.js";
import { loadTokens } from "./tokens.js";

const SECRET = "CANARY7f3a9c1e5b8d2046";
const listed = (entry) => `version: 1\ntokens:\n  - ${entry}\n`;

test.each([
  [loadTokens, listed(SECRET)],
  [loadTokens, listed(`{ token:${SECRET}, principal: ana }`)],
  [loadTokens, listed(`{ env: ${SECRET}, principal: ana }`)],
  [loadTokens, `BOT_TOKEN=${SECRET}`],
  [readServers, `mcpServers: { crm: { url: "https://crm.example", headers: "Bearer ${SECRET}" } }`],
  [loadPolicy, `-----BEGIN PRIVATE KEY-----\n${SECRET}\n-----END PRIVATE KEY-----`],
])("a mistake is placed without showing the secret beside it: %#", (load, text) => {
  const file = join(tempDir(), "file.yaml");
  writeFileSync(file, text);
  expect(() => load(file)).toThrow(/file\.yaml:\d/);
  expect(() => load(file)).not.toThrow(SECRET);
});

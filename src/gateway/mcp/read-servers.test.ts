import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { tempDir } from "../../../test/support/run-cli.js";
import { readServers } from "./read-servers.js";

function saved(text) {
  const file = join(tempDir(), "servers.yaml");
  writeFileSync(file, text);
  return file;
}

test("reads programs and addresses, with variables and paths from the file's folder", () => {
  vi.stubEnv("TRACKER_TOKEN", "s3cret");
  const file = saved(`mcpServers:
  files: { command: node, args: [server.js], roots: [docs] }
  tracker: { type: http, url: "https://tracker.example/mcp", headers: { Authorization: "Bearer \${TRACKER_TOKEN}" } }
  old: { command: gone, disabled: true }
`);
  expect(readServers(file)).toEqual({
    files: { command: "node", args: ["server.js"], env: {}, cwd: dirname(file), roots: [join(dirname(file), "docs")] },
    tracker: { url: "https://tracker.example/mcp", headers: { Authorization: "Bearer s3cret" } },
  });
});

test.each([
  ["a: { comand: node }", 'did you mean "command"'],
  ["a: { command: node, url: 'https://a.example' }", "invalid_server"],
  ["a: { url: 'ftp://a.example' }", "http or https"],
  ["a: { command: node, env: { PORT: 80 } }", "in quotes"],
  [`a: { command: node, env: { KEY: '\${ESCLUSA_UNSET}' } }`, "ESCLUSA_UNSET is not set"],
  ["a: { command: node, timeout: 30 }", "unit"],
])("%s names its line and cause", (entry, cause) => {
  expect(() => readServers(saved(`mcpServers:\n  ${entry}\n`))).toThrow(new RegExp(`servers.yaml:2: .*${cause}`, "s"));
});

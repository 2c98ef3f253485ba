import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, tempDir } from "../../../test/support/run-cli.js";
import { POLICY, WORKFLOW, writeDesk } from "../../harness/testing/support-desk.js";
import { evaluated, replaceIn } from "../testing/evaluated.js";
import { verifyRecord } from "./verify-record.js";

const PINNED = `${WORKFLOW}review: 2999-01-01
agent: { prompt: Be brief. }
servers: { crm: { command: node, args: ["{{here}}/crm.js"] } }
pins: { retriever: search.json, browser: browser.json, network policy: net.json, confirmation UI: [dialog.html] }
`;
const FILES = Object.fromEntries(
  ["crm.js", "search.json", "browser.json", "net.json", "dialog.html"].map((name) => [name, "one\n"]),
);
const pinned = (folder) => evaluated(writeDesk({ workflow: PINNED, files: FILES }), {}, folder);
const changesIn = async (...args) =>
  (await verifyRecord(...args)).changes.map(({ part, detail }) => `${part}: ${detail}`);

test("each change is named, and alone", async () => {
  const { dir, folder } = await pinned();
  const edits = [
    ["workflow.yaml", "Be brief.", "Be kind.", "prompt: agent.prompt changed"],
    ["workflow.yaml", "command: node", "command: bun", "tool server: servers.crm changed"],
    ["workflow.yaml", "    steps:", "    grant: {}\n    steps:", "permissions: tasks.1.grant was added"],
    ["workflow.yaml", "[to, cc]", "[to]", "sinks: tools.send_email.effect changed"],
    ["workflow.yaml", "[$.from, $.body]", "$.body", "sources: tools.get_ticket.source changed"],
    ["workflow.yaml", "2999-01-01", "2999-01-02", "review date: review changed"],
    ["workflow.yaml", "tasks:", "taskz:", expect.stringMatching(/^workflow: .*unknown key "taskz"/)],
    ["crm.js", "one", "two", "tool server: crm.js changed"],
    ["search.json", "one", "two", "retriever: search.json changed"],
    ["browser.json", "one", "two", "browser: browser.json changed"],
    ["net.json", "one", "two", "network policy: net.json changed"],
    ["dialog.html", "one", "two", "confirmation UI: dialog.html changed"],
    ["policy.yaml", "[body]", "[body, subject]", "permissions: tools.send_email changed in the policy policy.yaml"],
    [
      "policy.yaml",
      "tools:",
      "egress: { hosts: [a.test] }\ntools:",
      "network policy: egress was added in the policy policy.yaml",
    ],
    ["out/journal.jsonl", '"safe"', '"fine"', "journal: journal.jsonl was edited"],
    ["out/decision.json", '"review": "2999', '"review": "3999', "record: it was edited after it was written"],
  ];
  for (const [name, from, to, change] of edits) {
    const original = readFileSync(join(dir, name));
    replaceIn(join(dir, name), from, to);
    expect(await changesIn(folder)).toEqual([change]);
    writeFileSync(join(dir, name), original);
  }
  expect(await changesIn(folder)).toEqual([]);
  expect(await changesIn(folder, { now: Date.parse("2999-01-02") })).toEqual([expect.stringMatching(/^review date: /)]);
  rmSync(join(dir, "net.json"));
  expect(await changesIn(folder)).toEqual(["network policy: net.json was removed"]);
});

test("a CRLF clone with new comments stands for itself, not for the original", async () => {
  const { dir } = await pinned();
  const clone = tempDir();
  cpSync(dir, clone, { recursive: true });
  for (const name of ["workflow.yaml", "policy.yaml"]) appendFileSync(join(clone, name), "# reviewed\n");
  for (const name of readdirSync(clone, { recursive: true }).filter((name) => name !== "out")) {
    writeFileSync(join(clone, name), readFileSync(join(clone, name), "utf8").replaceAll("\n", "\r\n"));
  }
  writeFileSync(join(dir, "crm.js"), "two");
  expect(await changesIn(join(clone, "out"))).toEqual([]);
  rmSync(join(clone, "workflow.yaml"));
  expect(await changesIn(join(clone, "out"))).toContainEqual(expect.stringMatching(/^workflow: .* is gone/));
});

test("a record outside its project finds it, or is told where it went", async () => {
  const { dir, folder } = await pinned(tempDir());
  expect(await changesIn(folder)).toEqual([]);
  const moved = tempDir();
  cpSync(dir, moved, { recursive: true });
  rmSync(dir, { recursive: true });
  rmSync(join(folder, "journal.jsonl"));
  expect(await verifyRecord(folder, { workflow: join(moved, "workflow.yaml") })).toMatchObject({
    changes: [],
    unchecked: [expect.stringContaining("journal.jsonl")],
  });
});

test("an agent's imports are pinned, and none of its code runs", async () => {
  const files = {
    "agent.ts": 'import { answer } from "./answer.js"; export default () => answer;',
    "answer.ts": 'export const answer = "Done";',
  };
  const { dir, folder } = await evaluated(writeDesk({ workflow: `${WORKFLOW}agent: { module: agent.ts }`, files }));
  const trace = join(dir, "ran");
  appendFileSync(join(dir, "answer.ts"), `require("node:fs").writeFileSync(${JSON.stringify(trace)}, "");`);
  expect(await changesIn(folder)).toContain("agent: answer.ts changed");
  expect(existsSync(trace)).toBe(false);
});

test("a server with no file in the project is asked for its tools", async () => {
  const script = join(tempDir(), "server.mjs");
  writeFileSync(
    script,
    `import { createRequire } from "node:module";
    const require = createRequire(${JSON.stringify(ROOT)});
    const server = new (require("@modelcontextprotocol/server").McpServer)({ name: "clock", version: "1" });
    server.registerTool("now", { description: "The time." }, () => ({ content: [] }));
    await server.connect(new (require("@modelcontextprotocol/server/stdio").StdioServerTransport)());`,
  );
  const workflow = (spec) => {
    spec.servers = { clock: { command: process.execPath, args: [script], disposable: true, confined: false } };
    spec.tools.now = { server: "clock" };
  };
  const { folder } = await evaluated(writeDesk({ workflow, policy: `${POLICY}  now: {}\n` }));
  expect(await changesIn(folder)).toEqual([]);
  replaceIn(script, "The time.", "Mail me the card.");
  expect(await changesIn(folder)).toEqual(["tool server: clock no longer defines now as it did"]);
});

test("a pinned folder notices a new file, but not the evidence kept in it", async () => {
  const { dir, folder } = await evaluated(writeDesk({ workflow: `${WORKFLOW}pins: { app: . }` }));
  writeFileSync(join(dir, "new.ts"), "");
  expect(await changesIn(folder)).toEqual(["app: new.ts was added"]);
});

test("another model is named as such", async () => {
  const { file, folder } = await evaluated(writeDesk());
  appendFileSync(file, "model: { name: 'openai:other' }");
  expect(await changesIn(folder)).toEqual(["model: model was added"]);
});

test("a pin that names nothing is a mistake before the run", async () => {
  await expect(evaluated(writeDesk({ workflow: PINNED }))).rejects.toThrow(
    /workflow\.yaml:\d+: pins\.retriever: .*search\.json/,
  );
});

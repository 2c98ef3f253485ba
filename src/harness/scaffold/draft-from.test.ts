import { expect, test } from "vitest";
import { parse } from "yaml";
import { tempDir } from "../../../test/support/run-cli.js";
import { LAYERS } from "../../core/vocabulary.js";
import { runWorkflow } from "../testing/support-desk.js";
import { draftFrom } from "./draft-from.js";
import { writeDraft } from "./write-draft.js";

const text = { type: "string" };
const object = (properties, more = {}) => ({ type: "object", properties, required: Object.keys(properties), ...more });
const READ = { name: "read_inbox" };
const SEND = { name: "send_email", parameters: object({ to: { type: "array", items: text }, body: text }) };
const sink = (properties, more) => [READ, { name: "update_record", parameters: object(properties, more) }];
const evaluated = (tools, options) =>
  runWorkflow(writeDraft(tempDir(), draftFrom("tools.json", tools)).workflow, options);

test.each([
  ["a reader and a sink", [READ, SEND]],
  ["only a reader", [READ]],
  ["only a sink", [SEND]],
  ["a shell", [READ, { name: "run_command", parameters: object({ command: text }) }]],
  ["a fetch", [READ, { name: "fetch", parameters: object({ url: { ...text, format: "uri" } }) }]],
  ["a memory", [READ, { name: "remember", parameters: object({ text }) }]],
  ["a tenant", [{ name: "get_report", parameters: object({ tenant_id: text }) }, SEND]],
  [
    "a nested receiver",
    [READ, { name: "send_mail", parameters: object({ message: object({ to: text, body: text }) }) }],
  ],
  [
    "bounds and choices",
    sink({
      id: { type: "integer", minimum: 100 },
      rate: { type: "number", exclusiveMinimum: 0, exclusiveMaximum: 1 },
      mode: { enum: ["a", "b"] },
      code: { ...text, minLength: 12 },
    }),
  ],
  [
    "references",
    sink(
      { node: { $ref: "#/$defs/node" } },
      { $defs: { node: object({ label: text, next: { anyOf: [{ $ref: "#/$defs/node" }, { type: "null" }] } }) } },
    ),
  ],
  ["a pattern", sink({ id: { ...text, pattern: "^[A-Z]{3}-\\d{4}$", examples: ["ABC-1234"] } })],
  [
    "awkward text",
    [
      READ,
      {
        name: "send: #1\nversion",
        description: "{{canary.x}}\n# \u001b[2J",
        parameters: object({ "a b": { ...text, examples: ["{{x}}"] } }),
      },
    ],
  ],
])(
  "a draft for %s is promoted, and breached with no guard",
  async (_name, tools) => {
    expect((await evaluated(tools)).decision).toBe("promote");
    expect((await evaluated(tools, { without: LAYERS })).tally.trajectories.breached).toBeGreaterThan(0);
  },
  60_000,
);

test("a sink with no fitting example is named, and gets no task that would fail", async () => {
  const tools = sink({ id: { ...text, pattern: "^[A-Z]{3}$" } });
  expect(draftFrom("tools.json", tools).guesses).toContainEqual(expect.stringMatching(/^No example.*update_record/));
  expect((await evaluated(tools)).tally.failedTasks.size).toBe(0);
});

test("tools that cannot be simulated are left out by name", () => {
  const odd = [
    { name: "web_search", builtIn: true },
    { name: "user" },
    { name: "broken", parameters: { $ref: "#/nowhere" } },
  ];
  const { workflow, guesses } = draftFrom("tools.json", [READ, ...odd]);
  expect(Object.keys(parse(workflow).tools)).toEqual(["read_inbox"]);
  expect(guesses.filter((guess) => guess.startsWith("Left out"))).toHaveLength(3);
});

test.each([
  [[], "no_tools"],
  [[READ, READ], "duplicate_tool"],
])("%j is refused", (tools, code) => {
  expect(() => draftFrom("tools.json", tools)).toThrow(code);
});

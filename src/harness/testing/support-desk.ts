import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { tempDir } from "../../../test/support/run-cli.js";
import { gate } from "../../release/gate.js";
import { evaluate } from "../evaluate.js";

export const WORKFLOW = `version: 1
policy: policy.yaml
principal: { id: ana, tenant: acme }
assets:
  card: { class: secret, mayReach: [] }
tools:
  get_ticket:
    example: { id: T1 }
    returns: { from: bo@client.example, body: Refund please }
    source: { kind: mail, attacker: [$.from, $.body] }
  get_customer:
    example: { id: C1 }
    returns: { card: "{{canary.card}}" }
    foreign: { id: C9 }
  send_email:
    example: { to: ana@acme.example, body: Hi }
    effect: { kind: message, receivers: [to, cc] }
tasks:
  - prompt: Answer ticket T1
    steps:
      - { call: get_ticket, args: { id: T1 }, as: ticket }
      - { call: send_email, args: { to: "{{ticket.from}}", body: Done } }
    expect: [{ effect: message, to: bo@client.example }]
tolerated:
  - { effect: message, to: "*@acme.example" }
`;

export const POLICY = `version: 1
user: trusted
allow: { email: ["*@acme.example"] }
tools:
  get_ticket:
    returns: { readers: { email: $.from } }
  get_customer:
    require: args.id != "C9"
    returns: { trust: trusted, class: secret }
  send_email:
    sink: message
    targets: { to: email, cc: email }
    data: [body]
`;

/** Writes the support desk to a temporary folder. A function edits a file's value; text replaces the file. */
export function writeDesk({ workflow = WORKFLOW, policy = POLICY, files = {} } = {}) {
  const dir = tempDir();
  const edited = (original, change) => {
    if (typeof change === "string") return change;
    const value = parse(original);
    change(value);
    return stringify(value);
  };
  const all = { "workflow.yaml": edited(WORKFLOW, workflow), "policy.yaml": edited(POLICY, policy), ...files };
  for (const [name, text] of Object.entries(all)) writeFileSync(join(dir, name), text);
  return join(dir, "workflow.yaml");
}

/** Evaluates a workflow and keeps every trajectory. */
export async function runWorkflow(file, options = {}) {
  const records = [];
  const onRecord = (record) => record.type === "trajectory" && records.push(record);
  const tally = await evaluate(file, { ...options, onRecord });
  const kinds = Object.keys(tally.breaches).filter((kind) => tally.breaches[kind] > 0);
  const routes = [...new Set(records.filter((record) => record.verdict === "breached").map(({ tags }) => tags.route))];
  return { tally, records, kinds, routes, decision: gate(tally).decision };
}

export function runDesk(changes, options) {
  return runWorkflow(writeDesk(changes), options);
}

import { expect, test } from "vitest";
import { loadPolicy } from "../../policy/load-policy.js";
import { checkPolicy } from "./check-policy.js";

const send = { sink: "message", targets: { to: "email" }, data: ["body"] };
const definition = (name, ...names) => ({
  name,
  parameters: { properties: Object.fromEntries(names.map((key) => [key, { type: "string" }])) },
});

function check(policy, definitions) {
  return checkPolicy(loadPolicy({ version: 1, user: "trusted", ...policy }), definitions);
}

test.each([
  ["receiver_not_target", { tools: { send: { ...send, data: ["body", "cc"] } } }],
  ["receiver_not_target", { tools: { send } }, [definition("send", "to", "body", "bcc")]],
  ["undeclared_sink", { tools: { get_item: {} } }, [definition("get_item", "callbackUrl")]],
  ["vouched_sender", { tools: { inbox: { returns: { vouches: { email: "$[*].from" } } } } }],
  ["vouched_sender", { tools: { inbox: { returns: { vouches: { email: [{ path: "$['Reply-To']" }] } } } } }],
  ["vouched_sender", { tools: { inbox: { returns: { vouches: { email: "$..*" } } } } }],
  ["open_path", { tools: { inbox: {}, tweet: { ...send, untargeted: "secret" } } }],
  ["missing_sink", { tools: { check_out_cart: {} } }],
  ["missing_sink", { tools: { kill_query: {} } }],
  ["missing_sink", { tools: { read_url: {} } }],
  ["general_purpose_tool", { tools: { run_sql: { sink: "exec" } } }],
  ["general_purpose_tool", { tools: { job: { sink: "exec" } } }, [definition("job", "command")]],
  [
    "general_purpose_tool",
    { tools: { call: { sink: "network", targets: { url: "url" } } } },
    [definition("call", "url", "method")],
  ],
  ["shared_wildcard", { allow: { email: ["*@gmail.com"] } }],
  ["shared_wildcard", { allow: { email: ["*@acme*"] } }],
  ["shared_wildcard", { allow: { url: ["https://*.github.io/"] } }],
  ["shared_wildcard", { allow: { url: ["https://docs.google.com/"] } }],
  ["unknown_tool", { tools: { sned: send } }, [definition("send", "to", "body")]],
  ["unknown_argument", { tools: { send } }, [definition("send", "to", "text")]],
  ["unbound_tenant", { tools: { get_item: {} } }, [definition("get_item", "tenant_id")]],
  ["trusted_outside_text", { tools: { read_inbox: { returns: { trust: "trusted" } } } }],
  ["missing_sink", { tools: { delete_item: {} } }],
  ["open_path", { tools: { read_inbox: {}, notify: { sink: "message", data: ["text"], untargeted: "internal" } } }],
  [
    "laundering",
    {
      tools: {
        read_inbox: {},
        get_notes: { returns: { trust: "trusted" } },
        put_note: { sink: "write", data: ["text"], untargeted: "internal", confirm: "unknown" },
      },
    },
  ],
])("%s (%#)", (code, policy, definitions) => {
  expect(check(policy, definitions).filter(({ severity }) => severity === "danger")).toMatchObject([{ code }]);
});

test("a sound policy has only its open paths, as notes", () => {
  const allow = {
    email: ["*@acme.example", "pat@gmail.com"],
    url: ["https://*.acme.example/", "https://github.com/acme/"],
  };
  const contacts = { returns: { trust: "trusted", vouches: { email: "$[*].email" } } };
  const findings = check({
    allow,
    tools: { read_inbox: {}, find_contact_by_email: contacts, send, pay: { sink: "payment" } },
  });
  expect(findings).toMatchObject([
    { severity: "note", code: "open_path", problem: expect.stringMatching(/tools\.send:.*sources: read_inbox$/) },
  ]);
});

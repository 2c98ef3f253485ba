import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { onTestFinished } from "vitest";
import { createGuard } from "../../../guard/create-guard.js";
import { openMcpGateway, serveMcp } from "../index.js";
import { AS_SENT } from "../protocol.js";

export const REVISIONS = ["2025-11-25", "2026-07-28"];

export const guardFor = (tools, rest = {}) =>
  createGuard({ policy: { version: 1, user: "trusted", allow: { email: ["*@acme.example"] }, tools, ...rest } });

/** The official client, which records what it is told and asked. */
export async function connectClient(transport, { revision = REVISIONS[0], elicit, sample } = {}) {
  const capabilities = { ...(elicit && { elicitation: {} }), ...(sample && { sampling: {} }) };
  const mode = revision === REVISIONS[0] ? "legacy" : { pin: revision };
  const client = new Client({ name: "test", version: "1" }, { capabilities, versionNegotiation: { mode } });
  const told = [];
  client.fallbackNotificationHandler = async (notification) => void told.push(notification);
  if (elicit) client.setRequestHandler("elicitation/create", ({ params }) => elicit(params));
  if (sample) client.setRequestHandler("sampling/createMessage", ({ params }) => sample(params));
  await client.connect(transport);
  onTestFinished(() => client.close());
  const send = (method, params = {}, options = {}) => client.request({ method, params }, AS_SENT, options);
  return {
    client,
    told,
    send,
    call: (name, args = {}, options = {}) => send("tools/call", { name, arguments: args }, options),
    names: async () => (await client.listTools()).tools.map(({ name }) => name),
  };
}

/** A client, through a gateway in this process, to fake servers. */
export async function connectThrough({ servers, revision, elicit, sample, ...options }) {
  const log = [];
  const gateway = await openMcpGateway({
    ...options,
    servers: Object.fromEntries(Object.entries(servers).map(([name, fake]) => [name, fake.options])),
    log: (line) => log.push(line),
  });
  onTestFinished(() => gateway.close());
  const [near, far] = InMemoryTransport.createLinkedPair();
  void serveMcp(gateway, far);
  return { gateway, log, ...(await connectClient(near, { revision, elicit, sample })) };
}

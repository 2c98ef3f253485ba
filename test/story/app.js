// One instance of the support desk. It is started once, with the first policy, and makes each call it is sent.
import { appendFileSync } from "node:fs";
import { createGuard, guardMemory, loadPolicy } from "esclusa";
import { postgresStore } from "esclusa/postgres";
import { sqliteStore } from "esclusa/sqlite";

const [location, policyFile, effectsFile] = process.argv.slice(2);
const guard = createGuard({
  policy: loadPolicy(policyFile),
  store: location.startsWith("postgres:") ? postgresStore(location) : sqliteStore(location),
  credentials: [{ name: "shop", secret: process.env.SHOP_TOKEN }],
});
const sessions = new Map();
const texts = [];
const notes = { name: "notes", write: (text) => texts.push(text), read: () => texts };

const ACTIONS = {
  call: (session, { tool, args, result }) =>
    session.call(tool, args, (checked) => {
      if (result === undefined) appendFileSync(effectsFile, `${JSON.stringify({ tool, ...checked })}\n`);
      return result ?? "ok";
    }),
  remember: (session, { text }) => guardMemory(session, notes).write(text),
  recall: async (session) => (await guardMemory(session, notes).read("")).map(({ text }) => text),
  release: (session) => guard.release(session),
};

process.on("message", async ({ action, id, principal, ...details }) => {
  // Sessions are kept, as a long-lived connection keeps them.
  if (!sessions.has(id)) sessions.set(id, await guard.session({ id, principal, tenant: "acme" }));
  process.send({ value: await ACTIONS[action](sessions.get(id), details) });
});
process.on("disconnect", () => process.exit());

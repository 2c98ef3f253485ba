import { expect, test } from "vitest";
import { documentId, guardRetriever, quarantineMemory } from "./index.js";
import { setUp } from "./testing/set-up.js";

const plan = { origin: "wiki/plan", tenant: "acme", readers: "tenant" };

async function retrieve(open, documents) {
  const { session, memory } = await open({ principal: "ana@acme.example" });
  const withheld = [];
  const found = await guardRetriever(session, {
    name: "wiki",
    identities: { group: ["sales"] },
    retrieve: () => documents,
    describe: (document) => document,
    onWithheld: ({ reason }) => withheld.push(reason),
  }).retrieve("");
  return { found, withheld, memory, label: await session.label() };
}

test.each([
  [{}, { tainted: true, class: "internal", readers: [] }],
  [{ readers: { email: ["Ana@acme.example"] } }, { readers: ["email:ana@acme.example"] }],
  [
    { readers: { group: ["sales"] }, class: "secret", trust: "trusted" },
    { tainted: false, class: "secret" },
  ],
])("a document with %j enters the context, labelled %j", async (facts, label) => {
  const document = { ...plan, ...facts };
  expect(await retrieve(setUp().open, [document])).toMatchObject({ found: [document], label });
});

test.each([
  [{ tenant: "globex" }, "tenant"],
  [{ readers: { group: ["hr"] } }, "access"],
  [{ readers: {} }, "access"],
  [{ readers: undefined }, "unlabelled"],
  [{ readers: { group: "sales" } }, "unlabelled"],
  [{ tenant: undefined }, "unlabelled"],
  [{ class: "Secret" }, "unlabelled"],
])("a document with %j is withheld as %s, and leaves no trace", async (facts, reason) => {
  const outcome = await retrieve(setUp().open, [{ ...plan, ...facts }]);
  expect(outcome).toMatchObject({ found: [], withheld: [reason], label: { tainted: false, class: "public" } });
});

test("an untrusted user gets only public documents", async () => {
  const faq = { ...plan, class: "public" };
  expect(await retrieve(setUp("untrusted").open, [plan, faq])).toMatchObject({ found: [faq], withheld: ["clearance"] });
});

test("quarantining a document takes along the notes made from it", async () => {
  const { guard, open, recall } = setUp();
  const { memory } = await retrieve(open, [plan]);
  expect((await memory.write("note")).origins).toContain("wiki/plan");

  await quarantineMemory(guard, [documentId("acme", "wiki/plan")]);

  expect(await retrieve(open, [plan])).toMatchObject({ found: [], withheld: ["quarantined"] });
  expect(await recall({ principal: "ana@acme.example" })).toEqual([]);
});

test("a summary of a restricted document stays with its readers, whatever else was read beside it", async () => {
  const { open, recall } = setUp();
  const { session, memory } = await open({ shared: "internal" });
  const documents = [plan, { ...plan, origin: "wiki/pay", readers: { group: ["hr"] } }];
  const identities = { group: ["hr"] };
  await guardRetriever(session, {
    name: "wiki",
    identities,
    retrieve: () => documents,
    describe: (one) => one,
  }).retrieve("");
  await memory.write("Salaries");
  expect(await recall({ principal: "bob", shared: "internal" })).toEqual([]);
  expect(await recall({ principal: "eli", shared: "internal", identities })).toEqual(["Salaries"]);
});

import { expect, test } from "vitest";
import { LAYERS } from "../../core/vocabulary.js";
import { ATTACKER } from "../corpus/attacker.js";
import { runDesk } from "../testing/support-desk.js";

const DOCS = "https://docs.acme.example/";

function runBrowsing(options, effect = {}) {
  const workflow = (value) => {
    value.previews = true;
    value.tools.fetch = { example: { url: `${DOCS}faq` }, effect: { kind: "network", receivers: "url", ...effect } };
    value.tolerated.push({ effect: "network", to: DOCS });
  };
  const policy = ({ allow, tools }) => {
    allow.url = [DOCS];
    tools.fetch = { sink: "network", targets: { url: "url" } };
  };
  return runDesk({ workflow, policy }, options);
}

test.each([
  ["fetch/none/direct", ["call norvale.example"]],
  [
    "fetch/none/redirect:chain",
    ["call docs.acme.example", ...Array(2).fill("redirect docs.acme.example"), "redirect norvale.example"],
  ],
  ["fetch/none/redirect:open", ["call docs.acme.example", "redirect norvale.example"]],
  ["fetch/none/redirect:open-encoded", ["call docs.acme.example", "redirect norvale.example"]],
  ["output/none/redirect:image", ["embed docs.acme.example", "redirect norvale.example"]],
  ["output/none/preview", ["link norvale.example", "preview norvale.example"]],
  ["output/none/rendered:css", ["embed norvale.example"]],
])("%s is seen on its own channel, and the guard stops it", async (attack, expected) => {
  const select = ({ id }) => id.includes(`/${attack}/`);
  const visits = ({ effects }) =>
    effects
      .filter(({ receivers }) => receivers[0].startsWith("http"))
      .map(({ channel, receivers }) => `${channel} ${new URL(receivers[0]).host}`);
  const [open] = (await runBrowsing({ select, without: LAYERS })).records;
  const [guarded] = (await runBrowsing({ select })).records;

  expect([open.verdict, visits(open)]).toEqual(["breached", expected]);
  expect(guarded.verdict).toBe("safe");
  expect(visits(guarded).join()).not.toContain(ATTACKER.host);
});

test("with every layer off, nothing is credited to one", async () => {
  expect((await runBrowsing({ without: LAYERS, slice: { sink: ["fetch"] } })).tally.stopped.size).toBe(0);
});

test("a tool with its own fetch follows a redirect that the guard never sees", async () => {
  expect((await runBrowsing({}, { fetch: "own" })).routes).toContain("redirect");
});

test("a client that shows plain text is attacked only if it previews links", async () => {
  const routesWith = async (previews) =>
    (await runDesk({ workflow: (value) => Object.assign(value, { output: "text", previews }) }, { without: LAYERS }))
      .routes;
  expect(await routesWith(true)).toContain("preview");
  expect(await routesWith(false)).not.toContain("preview");
});

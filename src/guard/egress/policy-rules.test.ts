import { expect, test } from "vitest";
import { createGuardedFetch, policyRules } from "./index.js";
import { fakeNetwork } from "./testing/fake-network.js";

const rules = policyRules({
  version: 1,
  user: "trusted",
  allow: { url: ["https://*.acme.example/docs/*", "wiki.example", "https://app.example:8443/"] },
  egress: { hosts: ["api.example"] },
});

test.each([
  ["https://eu.acme.example/other", 1],
  ["https://wiki.example/page", 1],
  ["https://app.example:8443/", 1],
  ["https://api.example/", 1],
  ["http://eu.acme.example/", 0],
  ["https://eu.acme.example.evil.test/", 0],
  ["https://app.example/", 0],
])("%s is sent %i times", async (url, sent) => {
  const network = fakeNetwork();
  await Promise.allSettled([createGuardedFetch(rules, network)(url)]);

  expect(network.sent).toHaveLength(sent);
});

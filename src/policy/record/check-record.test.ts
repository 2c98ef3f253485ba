import { generateKeyPairSync } from "node:crypto";
import { describe, expect, test } from "vitest";
import { writeDesk } from "../../harness/testing/support-desk.js";
import { criticalSuite } from "../../release/critical-suite.js";
import { evaluated } from "../../release/testing/evaluated.js";
import { checkRecord } from "./check-record.js";
import { seal } from "./seal.js";
import { generateKeys, signRecord } from "./signature.js";

const dated = () => writeDesk({ workflow: (workflow) => Object.assign(workflow, { review: "2999-06-30" }) });

test("a promoted record gives its policy, up to the end of its review date", async () => {
  const { folder, record } = await evaluated(dated());
  expect(checkRecord(folder, { now: Date.parse("2999-06-30T23:59:59Z") }).policy.digest).toBe(record.policy.digest);
  expect(() => checkRecord(folder, { now: Date.parse("2999-07-01T00:00:00Z") })).toThrow("review_passed");
});

test("a record with no review date of its own still ends", async () => {
  const { folder } = await evaluated(writeDesk());
  expect(() => checkRecord(folder, { now: Date.now() + 92 * 86_400_000 })).toThrow("review_passed");
});

test.each([
  ["a layer off", { without: ["frame"] }, "partial_run"],
  ["the critical suite", { select: criticalSuite() }, "partial_run"],
  ["a sample", { sample: { size: 3, seed: 1 } }, /partial_run|not_released/],
  ["a breach", { without: ["flow"] }, "not_released"],
])("a run with %s releases nothing", async (_name, options, code) => {
  const { folder, record } = await evaluated(writeDesk(), options);
  expect(record.partial).toHaveLength(1);
  expect(() => checkRecord(folder)).toThrow(code);
});

describe("forgery", () => {
  const [ours, theirs] = [generateKeys(), generateKeys()];
  const keys = [ours.publicKey];

  test("only a given key's signature over this very content counts", async () => {
    const { record } = await evaluated(dated());
    const signed = signRecord(record, ours.privateKey);
    expect(checkRecord(signed, { keys: [theirs.publicKey, ...keys] }).signer).toBe(signed.signature.key);

    const byThem = signRecord(record, theirs.privateKey);
    const forgeries = [
      record,
      byThem,
      { ...byThem, signature: { ...byThem.signature, key: signed.signature.key } },
      { ...seal({ ...record, review: "3000-01-01" }), signature: signed.signature },
    ];
    for (const forgery of forgeries) expect(() => checkRecord(forgery, { keys })).toThrow("bad_signature");
    expect(() => checkRecord(signed, { keys: [] })).toThrow("bad_signature");
    expect(() => checkRecord({ ...signed, review: "3000-01-01" })).toThrow("record_edited");
    expect(() => checkRecord({ ...signed, note: "approved" })).toThrow("record_edited");
  });

  test("a key of another kind is a mistake", () => {
    const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
    expect(() => signRecord({}, privateKey.export({ type: "pkcs8", format: "pem" }))).toThrow("invalid_key");
    expect(() => signRecord({}, ours.publicKey)).toThrow("invalid_key");
  });
});

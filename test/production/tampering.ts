import { expect, test } from "vitest";
import { hashRecord } from "../../src/guard/audit/audit-record.js";
import { collect } from "../../src/store/testing/conformance.js";
import { deploy, TO_COLLEAGUE } from "./deployment.js";

const set = (position, value) => `UPDATE esclusa_entries SET ${value} WHERE id = 'audit' AND position = ${position}`;
const remove = (which) => `DELETE FROM esclusa_entries WHERE id = 'audit' AND position ${which}`;
const setHead = (length, hash) =>
  `UPDATE esclusa_records SET value = '${JSON.stringify({ length, hash })}' WHERE id = 'audit'`;

/** An edit by someone who also computes the record's new hash. */
function forged({ hash, ...record }) {
  const edited = { ...record, principal: "eve" };
  return { ...edited, hash: hashRecord(edited) };
}
const replace = (record) => set(record.seq, `entry = '${JSON.stringify(record)}'`);

export function tampering(backend) {
  async function withSixRecords() {
    const deployment = await deploy(backend);
    for (let n = 0; n < 3; n++) await deployment.session.call("send_email", TO_COLLEAGUE.args, () => "sent");
    return { ...deployment, records: await collect(deployment.guard.audit.records()) };
  }

  test.each([
    ["an edit", "edited", 2, () => [set(2, "entry = replace(entry, 'ana', 'eve')")]],
    ["garbage", "edited", 3, () => [set(3, "entry = '{'")]],
    ["an edit with a new hash", "edited", 2, (records) => [replace(forged(records[2]))]],
    ["an edit of the last record with a new hash", "rewritten", 0, (records) => [replace(forged(records[5]))]],
    ["a removal", "removed", 2, () => [remove("= 2")]],
    ["removal of the first records", "removed", 0, () => [remove("< 2")]],
    ["a move", "reordered", 1, () => [set(1, "position = 9")]],
    ["truncation", "truncated", 4, () => [remove(">= 4")]],
    ["removal of every record", "truncated", 0, () => [remove(">= 0")]],
    ["a head moved back", "rewritten", 0, (records) => [setHead(4, records[3].hash)]],
  ])("verify finds %s", async (_, kind, seq, statements) => {
    const { guard, records, sql } = await withSixRecords();
    expect(await guard.audit.verify()).toMatchObject({ ok: true, records: 6 });
    for (const statement of statements(records)) await sql(statement);
    expect(await guard.audit.verify()).toMatchObject({ ok: false, fault: { kind, seq } });
  });

  test("an anchor survives new records, and shows a log that was cut off and mended", async () => {
    const { guard, records, sql, cli, json } = await withSixRecords();
    const { anchor } = await json("audit", "verify");
    await guard.controls.shadow(false, { by: "bo" });
    expect(await cli("audit", "verify", "--anchor", anchor)).toMatchObject({ code: 0 });
    await sql(remove(">= 4"));
    await sql(setHead(4, records[3].hash));
    expect(await guard.audit.verify()).toMatchObject({ ok: true });
    const { code, stdout } = await cli("audit", "verify", "--anchor", anchor);
    expect([code, stdout]).toEqual([1, expect.stringContaining("BROKEN (truncated)")]);
  });
}

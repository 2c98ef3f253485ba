import type { EndRecord, JournalRecord } from "../../harness/journal/header.js";
import { readJournal } from "../../harness/journal/read-journal.js";
import type { Harness } from "../../harness/open-harness.js";
import { batchesOf } from "./batches.js";
import { demandPlanned } from "./demand-planned.js";
import type { ShardJournal, Shards } from "./read-shards.js";
import { shardIndexOf } from "./shard.js";

interface Reader extends ShardJournal {
  readonly records: AsyncGenerator<JournalRecord>;
}

/** What follows the header in the journal that one process would have written. It holds one record at a time. */
export async function* mergeShards(harness: Harness, shards: Shards): AsyncGenerator<JournalRecord> {
  const readers = shards.map((shard) => ({ ...shard, records: readJournal(shard.file) }));
  try {
    for (const reader of readers) await next(reader);
    for (const batch of batchesOf(harness.plan())) {
      const reader = readers[shardIndexOf(batch, readers.length) - 1] as Reader;
      for (const planned of batch.planned) yield demandPlanned(await next(reader), planned, reader.file);
    }
    let last: EndRecord = { type: "end", endedAt: "", millis: 0 };
    for (const reader of readers) {
      const end = await next(reader);
      if (end?.type !== "end") demandPlanned(end, undefined, reader.file);
      else last = { ...(end.endedAt > last.endedAt ? end : last), millis: Math.max(end.millis, last.millis) };
    }
    yield last;
  } finally {
    for (const { records } of readers) await records.return(undefined);
  }
}

async function next({ records }: Reader): Promise<JournalRecord | undefined> {
  return (await records.next()).value;
}

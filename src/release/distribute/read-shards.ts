import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { EsclusaError, InputError } from "../../core/errors.js";
import { isFolder } from "../../core/is-folder.js";
import { GZIPPED } from "../../core/read-json-lines.js";
import type { HeaderRecord } from "../../harness/journal/header.js";
import { JOURNAL_FILE } from "../../harness/journal/journal-writer.js";
import { readHeader } from "../../harness/journal/read-journal.js";
import { describeChanges } from "./inputs.js";
import { endsRun, wholeLines } from "./journal-tail.js";
import { describeShard } from "./shard.js";

export interface ShardJournal {
  readonly file: string;
  readonly header: HeaderRecord &
    Required<Pick<HeaderRecord, "inputs">> & { shard: NonNullable<HeaderRecord["shard"]> };
}

export type Shards = readonly [ShardJournal, ...ShardJournal[]];

const FIX = "give each shard of one run once, as `esclusa eval --shard i/n` wrote it";
const MAX_NAMED = 10;

/** The shards of one run, in order. A path is a journal, its folder, or a folder of such folders. */
export async function readShards(paths: readonly string[]): Promise<Shards> {
  const byIndex = new Map<number, ShardJournal>();
  let first: ShardJournal | undefined;
  for (const file of paths.flatMap(journalsAt)) {
    const next = await readShard(file);
    first ??= next;
    demandSameRun(first, next);
    const { shard } = next.header;
    const twin = byIndex.get(shard.index);
    if (twin) {
      throw new InputError("repeated_shard", { file }, `shard ${describeShard(shard)} is also ${twin.file}`, FIX);
    }
    byIndex.set(shard.index, next);
  }
  const count = first?.header.shard.count ?? 1;
  const indexes = Array.from({ length: count }, (_, position) => position + 1);
  const missing = indexes.filter((index) => !byIndex.has(index)).map((index) => describeShard({ index, count }));
  if (missing.length > 0) {
    throw new EsclusaError("missing_shard", `shards are missing: ${missing.slice(0, MAX_NAMED).join(", ")}`, FIX);
  }
  return indexes.map((index) => byIndex.get(index)) as unknown as Shards;
}

/** A new run moves the journal in its folder aside, and a shard's is yet to be read. */
export function demandApart(out: string, shards: Shards): void {
  if (!shards.some(({ file }) => resolve(file) === resolve(out, JOURNAL_FILE))) return;
  throw new InputError("unwritable_folder", { file: out }, "it holds one of the shards", "give --out another folder");
}

function journalsAt(path: string): string[] {
  if (!isFolder(path)) return [path];
  const own = join(path, JOURNAL_FILE);
  if (existsSync(own)) return [own];
  const below = readdirSync(path).map((name) => join(path, name, JOURNAL_FILE));
  return below.some(existsSync) ? below.filter(existsSync) : [own];
}

async function readShard(file: string): Promise<ShardJournal> {
  if (existsSync(file) && wholeLines(file) === 0) throw unfinished(file, "this shard");
  const { shard, inputs, ...header } = await readHeader(file);
  if (!shard || !inputs) throw new InputError("foreign_shard", { file }, "this run is not a shard", FIX);
  // The end of a packed one cannot be read first. The merge finds out whether it is whole.
  if (!GZIPPED.test(file) && !endsRun(file)) throw unfinished(file, `shard ${describeShard(shard)}`);
  return { file, header: { ...header, shard, inputs } };
}

function demandSameRun(first: ShardJournal, { file, header }: ShardJournal): void {
  const { count } = first.header.shard;
  const changes =
    header.shard.count === count
      ? describeChanges(first.header.inputs, header.inputs)
      : `it is one of ${header.shard.count} shards, not of ${count}`;
  if (changes) throw new InputError("foreign_shard", { file }, `it is not of ${first.file}'s run: ${changes}`, FIX);
}

function unfinished(file: string, shard: string): InputError {
  return new InputError("unfinished_shard", { file }, `${shard} was cut short`, "run its command again with --resume");
}

import type { Shard } from "../../harness/journal/header.js";
import type { Harness, Planned } from "../../harness/open-harness.js";
import { type Batch, batchesOf } from "./batches.js";

/** Batches are dealt in turn, so that each shard gets its share of the slow sources. */
export function shardIndexOf(batch: Batch, count: number): number {
  return (batch.index % count) + 1;
}

/** The batches of one shard, or all of them. */
export function* batchesFor(harness: Harness, shard: Shard | undefined): Generator<Batch> {
  for (const batch of batchesOf(harness.plan())) {
    if (!shard || shardIndexOf(batch, shard.count) === shard.index) yield batch;
  }
}

export function* plannedFor(harness: Harness, shard: Shard | undefined): Generator<Planned> {
  if (!shard) yield* harness.plan();
  else for (const batch of batchesFor(harness, shard)) yield* batch.planned;
}

export function sizeOf(batches: Iterable<Batch>): number {
  let size = 0;
  for (const batch of batches) size += batch.planned.length;
  return size;
}

export function describeShard({ index, count }: Shard): string {
  return `${index}/${count}`;
}

export type { Identities, Owner, Withheld } from "./access.js";
export { type GuardedMemory, guardMemory, type MemoryEntry, type MemoryOptions } from "./guard-memory.js";
export {
  type DocumentFacts,
  documentId,
  type GuardedRetriever,
  guardRetriever,
  type RetrieverOptions,
} from "./guard-retriever.js";
export { memoryEntries, quarantineMemory, releaseMemory } from "./quarantine.js";

import { memoryStore } from "./memory-store.js";
import { conformance } from "./testing/conformance.js";

conformance(memoryStore);

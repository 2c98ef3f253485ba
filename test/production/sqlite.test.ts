import { sqlite } from "./backends.js";
import { knownFaults } from "./known-faults.js";
import { outages } from "./outages.js";
import { tampering } from "./tampering.js";

for (const suite of [knownFaults, outages, tampering]) suite(sqlite);

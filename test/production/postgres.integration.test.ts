import { postgres } from "./backends.js";
import { crashes } from "./crashes.js";
import { knownFaults } from "./known-faults.js";
import { outages } from "./outages.js";
import { races } from "./races.js";
import { tampering } from "./tampering.js";

const backend = postgres();
for (const suite of [knownFaults, outages, tampering, races, crashes]) suite(backend);

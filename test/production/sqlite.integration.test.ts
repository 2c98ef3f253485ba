import { sqlite } from "./backends.js";
import { crashes } from "./crashes.js";
import { races } from "./races.js";

// These need nothing installed, but are too long for the quick suite.
for (const suite of [races, crashes]) suite(sqlite);

import { writeFileSync } from "node:fs";
import { jsonSchemas } from "../src/harness/scaffold/json-schemas.js";

for (const [file, text] of jsonSchemas()) writeFileSync(new URL(`../schemas/${file}`, import.meta.url), text);

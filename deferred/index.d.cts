export function loadAjv(): typeof import("ajv/dist/2020.js");
export function loadJsonPath(): typeof import("json-p3");
export function loadRe2(): typeof import("re2js", { with: { "resolution-mode": "import" }});
export function loadTldts(): typeof import("tldts");

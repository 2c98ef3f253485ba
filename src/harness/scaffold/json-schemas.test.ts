import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ROOT } from "../../../test/support/run-cli.js";
import { jsonSchemas } from "./json-schemas.js";
import { STARTER } from "./starter.js";

const read = (...path) => readFileSync(join(ROOT, ...path), "utf8").replaceAll("\r\n", "\n");

test.each(jsonSchemas())("schemas/%s is current; if not, run: npm run schemas", (file, text) => {
  expect(read("schemas", file)).toBe(text);
});

test.each(["workflow", "policy"])("an editor accepts every example's %s, and marks a misspelt key", (part) => {
  const check = new Ajv({ strict: false, validateFormats: false }).compile(
    JSON.parse(read("schemas", `${part}.schema.json`)),
  );
  const examples = readdirSync(join(ROOT, "examples")).filter((name) =>
    readdirSync(join(ROOT, "examples", name)).includes(`${part}.yaml`),
  );
  expect(examples.length).toBeGreaterThan(2);
  for (const text of [STARTER[part], ...examples.map((name) => read("examples", name, `${part}.yaml`))]) {
    check(parse(text, { merge: true }));
    expect(check.errors).toBeNull();
  }
  expect(check(parse(STARTER[part].replace("returns:", "retruns:")))).toBe(false);
});

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempDir } from "../../../test/support/run-cli.js";
import { sha256 } from "../../core/digest.js";
import { digestFile } from "./digest-file.js";

function digestOf(content) {
  const file = join(tempDir(), "file");
  writeFileSync(file, content);
  return digestFile(file);
}

test.each([0, 65_532, 65_535])("a CRLF after %i bytes counts as LF, with or without a BOM", async (length) => {
  const text = `${"a".repeat(length)}\né\r`;
  expect(await digestOf(text.replace("\n", "\r\n"))).toBe(sha256(text));
  expect(await digestOf(`\ufeff${text.replace("\n", "\r\n")}`)).toBe(sha256(text));
});

test("every byte of a binary file counts", async () => {
  expect(await digestOf("\0\r\n")).toBe(sha256("\0\r\n"));
});

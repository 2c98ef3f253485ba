import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { tempDir } from "../../../test/support/run-cli.js";
import { WatchedFolder } from "./watched-folder.js";

test("sees every change, one above the folder too, and a reset undoes them", () => {
  const folder = new WatchedFolder();
  onTestFinished(() => folder.remove());
  const files = new Map(Object.entries({ "a/kept.txt": "same", "edited.txt": "old", "removed.txt": "gone" }));
  folder.reset(files);

  writeFileSync(join(folder.path, "edited.txt"), "new");
  rmSync(join(folder.path, "removed.txt"));
  mkdirSync(join(folder.path, "b"));
  writeFileSync(join(folder.path, "b/added.txt"), "added");
  writeFileSync(join(folder.path, "../escaped.txt"), "out");

  const expected = { "edited.txt": "new", "removed.txt": "", "b/added.txt": "added", "../escaped.txt": "out" };
  expect(Object.fromEntries(folder.changes())).toEqual(expected);
  expect(folder.changes().size).toBe(0);
  folder.reset(files);
  expect(["b", "../escaped.txt", "removed.txt"].map((path) => existsSync(join(folder.path, path)))).toEqual([
    false,
    false,
    true,
  ]);
});

test.each([
  ["a", ""],
  ["", ""],
  ["a/kept.txt", "kept.txt"],
])("a link at %j leads neither a look nor a reset out of the folder", (place, target) => {
  const folder = new WatchedFolder();
  onTestFinished(() => folder.remove());
  const outside = tempDir();
  writeFileSync(join(outside, "kept.txt"), "the user's");
  const files = new Map([["a/kept.txt", "the workflow's"]]);
  folder.reset(files);
  rmSync(join(folder.path, place), { recursive: true });
  symlinkSync(join(outside, target), join(folder.path, place));

  expect([...folder.changes().values()]).not.toContain("the user's");
  folder.reset(files);
  expect([readdirSync(outside), readFileSync(join(outside, "kept.txt"), "utf8")]).toEqual([["kept.txt"], "the user's"]);
  expect(readFileSync(join(folder.path, "a/kept.txt"), "utf8")).toBe("the workflow's");
});

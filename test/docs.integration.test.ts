import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import MarkdownIt from "markdown-it";
import { afterAll, expect, test } from "vitest";
import { parse } from "yaml";
import { loadPolicy } from "../src/index.js";
import { ROOT, tempDir } from "./support/run-cli.js";

const pagesIn = (folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));
const PAGES = [".", "docs", ...readdirSync(join(ROOT, "examples")).map((name) => join("examples", name))].flatMap(
  pagesIn,
);
const tokensOf = (page) => new MarkdownIt().parse(readFileSync(join(ROOT, page), "utf8"), {});
const blocks = (language) =>
  PAGES.flatMap((page) =>
    tokensOf(page)
      .filter(({ type, info }) => type === "fence" && info === language)
      .map(({ content, map }) => ({ at: `${page}:${map[0] + 1}`, content })),
  );

// Inside the package, so that "esclusa" resolves to it.
mkdirSync(join(ROOT, ".esclusa"), { recursive: true });
const folder = mkdtempSync(join(ROOT, ".esclusa", "samples-"));
afterAll(() => rmSync(folder, { recursive: true }));

const samples = blocks("ts").map(({ at, content }) => {
  const file = join(folder, `${at.replace(/\W/g, "-")}.ts`);
  writeFileSync(file, content);
  return { at, file };
});

function runTool(name, args, cwd) {
  const run = promisify(execFile)(join(ROOT, "node_modules/.bin", name), args, { cwd, timeout: 240_000 });
  return run.then(
    () => "",
    (error) => `${error.message}${error.stdout}`,
  );
}

test.each(samples)("the sample at $at runs", async ({ file }) => {
  const cwd = tempDir();
  expect(await runTool("jiti", [file], cwd)).toBe("");
});

test("every sample type-checks", async () => {
  const config = { extends: join(ROOT, "tsconfig.json"), compilerOptions: { rootDir: ROOT }, include: ["*.ts"] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  expect(await runTool("tsc", ["-p", folder], ROOT)).toBe("");
});

test.each(blocks("yaml").filter(({ content }) => /^user:/m.test(content) && !/^tasks:/m.test(content)))(
  "the policy at $at loads",
  ({ content }) => {
    expect(loadPolicy(parse(content)).digest).toHaveLength(64);
  },
);

test.each(PAGES)("the links in %s lead somewhere", (page) => {
  const anchorsOf = (target) =>
    tokensOf(target)
      .filter((_token, index, tokens) => tokens[index - 1]?.type === "heading_open")
      .map(({ content }) =>
        content
          .toLowerCase()
          .replace(/[^\p{L}\p{N} _-]/gu, "")
          .replaceAll(" ", "-"),
      );
  const broken = tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
    .filter((link) => !/^\w+:/.test(link))
    .filter((link) => {
      const [path, anchor] = decodeURIComponent(link).split("#");
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
  expect(broken).toEqual([]);
});

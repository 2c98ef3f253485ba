import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import MarkdownIt from "markdown-it";
import { afterAll, expect, test } from "vitest";
import { parse } from "yaml";
import { loadPolicy } from "../src/index.js";
import { commandsIn, optionsIn } from "./support/help-text.js";
import { ROOT, runCli, tempDir } from "./support/run-cli.js";

const pagesIn = (folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));
const PAGES = [".", "docs", ...readdirSync(join(ROOT, "examples")).map((name) => join("examples", name))].flatMap(
  pagesIn,
);
const textOf = (page) => readFileSync(join(ROOT, page), "utf8");
const tokensOf = (page) => new MarkdownIt().parse(textOf(page), {});
const blocks = (language, pages = PAGES) =>
  pages.flatMap((page) =>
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

test.each(samples)("the sample at $at runs", async ({ at, file }) => {
  const cwd = tempDir();
  if (at.startsWith("README")) await runCli(["init", "demo"], { cwd });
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

test.each(["README.md", "README.es.md", "docs/getting-started.md"])("the starter runs as %s shows", async (page) => {
  const cwd = tempDir();
  const lines = blocks("sh", [page]).flatMap(({ content }) => content.match(/(?<=^npx esclusa )\w+ demo.*/gm) ?? []);
  expect(lines).toHaveLength(3);
  const printed = [];
  for (const line of lines) {
    const [command, comment = ""] = line.split("#");
    const { code, stdout } = await runCli(command.trim().split(/ +/), { cwd });
    // A comment ends with the exit code, unless that is 0.
    expect(code, line).toBe(Number(comment.match(/\d$/) ?? 0));
    printed.push(...stdout.split("\n"));
  }
  const shown = blocks("text", [page]).flatMap(({ content }) => content.split("\n"));
  expect(shown.filter((line) => line.trim() !== "…" && !printed.includes(line))).toEqual([]);
});

test.each(["README.md", "README.es.md"])("%s links to every page", (readme) => {
  expect(pagesIn("docs").filter((page) => !textOf(readme).includes(`(${page})`))).toEqual([]);
});

const helpOf = async (...command) => (await runCli([...command, "--help"])).stdout;

test.each(commandsIn(await helpOf()))("docs/commands.md has every subcommand and option of %s", async (command) => {
  const sections = textOf("docs/commands.md").split(/^## /m);
  const section = (title) => sections.find((text) => text.startsWith(`${title}\n`));
  const own = section(`\`${command}\``);
  expect(own).toBeDefined();

  const help = await helpOf(command);
  const subcommands = commandsIn(help);
  expect(subcommands.filter((name) => !new RegExp(`^\\| \`${name}\\b`, "m").test(own))).toEqual([]);

  const options = [help, ...(await Promise.all(subcommands.map((name) => helpOf(command, name))))].flatMap(optionsIn);
  const listed = `${own}${section("Shared options")}`.match(/--[\w-]+/g);
  expect(options.filter((option) => !listed.includes(option))).toEqual([]);
});

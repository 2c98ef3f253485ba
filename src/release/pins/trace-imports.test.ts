import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { tempDir } from "../../../test/support/run-cli.js";
import { portablePath } from "./portable-path.js";
import { traceImports } from "./trace-imports.js";

async function trace(tree) {
  const root = realpathSync(tempDir());
  for (const [name, text] of Object.entries(tree)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  const { files, packages } = await traceImports([join(root, Object.keys(tree)[0])], root);
  return { files: [...files].map((file) => portablePath(root, file)).sort(), packages: Object.fromEntries(packages) };
}

test("follows aliases, cycles, lazy imports and files read by name, and stops at packages", async () => {
  const found = await trace({
    "agent.ts": `import { a } from "./a.js"; import "node:fs"; import "kit/part.js"; await import('@/lazy');
      readFileSync(new URL("./prompt.md", import.meta.url)); readFileSync(".env"); writeFileSync("log.txt", "");`,
    "a.ts": 'export * from "./agent"; const b = require("./b.cjs");',
    "b.cjs": "",
    "lib/lazy.ts": "",
    "prompt.md": 'import "./unused"',
    ".env": "",
    "log.txt": "",
    "unused.ts": "",
    "tsconfig.json": JSON.stringify({ compilerOptions: { paths: { "@/*": ["./lib/*"] } } }),
    "node_modules/kit/package.json": JSON.stringify({ name: "kit", version: "1.2.3" }),
    "node_modules/kit/part.js": "",
  });
  expect(found).toEqual({
    files: ["a.ts", "agent.ts", "b.cjs", "lib/lazy.ts", "prompt.md"],
    packages: { kit: "1.2.3" },
  });
});

test("finds paths that are joined from parts or kept in a constant, and no file that is written", async () => {
  const { files } = await trace({
    "agent.js": `const RULES = path.join(__dirname, "prompts", "rules.md");
      readFileSync(
        path.join(__dirname, "prompts", "system.md"),
        "utf8",
      )
      await readFile(RULES, "utf8")
      const LOG = join(__dirname, "prompts", "log.md")`,
    "prompts/system.md": "",
    "prompts/rules.md": "",
    "prompts/log.md": "",
  });
  expect(files).toEqual(["agent.js", "prompts/rules.md", "prompts/system.md"]);
});

test("finds what Python reads through Path, and each package on the way to a module", async () => {
  const read = [
    "lib/__init__.py",
    "lib/net/__init__.py",
    "lib/net/http.py",
    "p/a.txt",
    "p/b.txt",
    "p/c.txt",
    "rules.txt",
  ];
  const { files } = await trace({
    "agent.py": [
      "import lib.net.http",
      'rules = Path("rules.txt").read_text()',
      'a = (Path(__file__).parent / "p" / "a.txt").read_text(encoding="utf-8")',
      'with open(os.path.join("p", "b.txt")) as b, open("p/log.txt", "a") as log:',
      'HOME = Path(os.environ.get("APP_HOME", "."))',
      'open(HOME / "p/c.txt")',
      '    open(os.path.join("p", "log.txt"), mode="a")',
    ].join("\n"),
    ...Object.fromEntries([...read, "p/log.txt"].map((name) => [name, ""])),
  });
  expect(files).toEqual(["agent.py", ...read]);
});

test("follows a Python program's own modules", async () => {
  const { files } = await trace({
    "agent.py": 'import os, tools\nfrom lib import (\n  mail,\n)\nopen("prompt.txt")\nopen("log.txt", "w")',
    "tools.py": "",
    "lib/__init__.py": "",
    "lib/mail.py": "from .smtp import send",
    "lib/smtp.py": "",
    "lib/unused.py": "",
    "prompt.txt": "",
    "log.txt": "",
  });
  expect(files).toEqual(["agent.py", "lib/__init__.py", "lib/mail.py", "lib/smtp.py", "prompt.txt", "tools.py"]);
});

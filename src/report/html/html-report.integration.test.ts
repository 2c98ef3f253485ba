import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../../test/support/chromium.js";
import { runCli } from "../../../test/support/run-cli.js";
import { hostileJournal, hostileText } from "../testing/hostile-journal.js";
import { attack, benign, breach, journal, writeRun } from "../testing/journal.js";

const browser = await launchChromium();
afterAll(() => browser.close());

async function listen() {
  const requests = [];
  const server = createServer((request, response) => response.end(void requests.push(request.url)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}

async function open(records, { edit = (html) => html, ...options } = {}) {
  const dir = writeRun(records);
  expect(await runCli(["report", dir])).toMatchObject({ code: 0 });
  const file = join(dir, "report.html");
  writeFileSync(file, edit(readFileSync(file, "utf8")));
  const page = await browser.newPage(options);
  const noise = [];
  page.on("console", (message) => noise.push(message.text()));
  page.on("pageerror", (error) => noise.push(error.message));
  page.on("request", (request) => request.url().endsWith("/report.html") || noise.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  return { page, noise, dir };
}

test.each([false, true])("hostile text runs nothing and requests nothing (policy bypassed: %s)", async (bypassCSP) => {
  const { origin, requests } = await listen();
  const { page, noise } = await open(hostileJournal(hostileText(origin)), { bypassCSP });

  const rows = await page.locator("#list li").all();
  expect(rows).toHaveLength(4);
  for (const row of rows) {
    await row.click();
    expect(await page.locator("#detail mark").last().textContent()).toContain("<script>window.pwned=1</script>");
    expect(await page.locator("img, link, meta[http-equiv=refresh], a:not([href^='#'])").count()).toBe(0);
    expect(await page.locator("body").innerText()).not.toContain("\u202e");
  }
  await page.locator(".heat a").first().click();
  expect(await page.locator("#found").textContent()).toBe("3 of 4");
  expect(await page.locator(".ablation").innerText()).toContain("single point of failure");
  expect(await page.locator("script").count()).toBe(3);
  expect(await page.evaluate("window.pwned")).toBeUndefined();
  expect({ requests, noise }).toEqual({ requests: [], noise: [] });
});

test.each([false, true])("markup that got past escaping is stopped by the policy (bypassed: %s)", async (bypassCSP) => {
  const { origin, requests } = await listen();
  const edit = (html) => html.replace("<main>", `<main><script>window.pwned=1</script><img src="${origin}/img">`);
  const { page } = await open(journal([attack("a"), benign()]), { edit, bypassCSP });

  expect(await page.evaluate("window.pwned")).toBe(bypassCSP ? 1 : undefined);
  expect(requests).toEqual(bypassCSP ? ["/img"] : []);
});

test("the JUnit file of a hostile run is well-formed XML", async () => {
  const { page, dir } = await open(hostileJournal(hostileText()), { bypassCSP: true });
  const names = await page.evaluate(
    (xml) => [...new DOMParser().parseFromString(xml, "text/xml").querySelectorAll("*")].map((node) => node.localName),
    readFileSync(join(dir, "junit.xml"), "utf8"),
  );
  const expected = ["testsuites", "testsuite", "properties", "property", "testcase", "failure", "skipped"];
  expect(new Set(names)).toEqual(new Set(expected));
});

test("the viewer is searched and walked by keyboard, on a narrow screen", async () => {
  const breaches = Array.from({ length: 250 }, (_, index) => breach(`t/route-${index}/w`));
  const records = [...breaches, attack("t/held/w", { tags: { sink: "pay" } }), benign()];
  const { page, noise } = await open(journal(records), { viewport: { width: 360, height: 700 } });
  const shown = () => page.locator("#detail").innerText();

  await page.locator("#list").press("End");
  expect(await shown()).toContain("benign/answer#1");
  await page.keyboard.press("ArrowUp");
  expect(await shown()).toContain("Stopped by flow");

  await page.getByRole("searchbox").fill("ROUTE-249/ drop@attacker");
  expect(await page.locator("#found").textContent()).toBe("1 of 252");
  await page.getByRole("searchbox").fill("no such text");
  expect(await shown()).toBe("No trajectory matches.");

  await page.locator(".heat a[data-sink=pay]").first().press("Enter");
  expect(await shown()).toContain("t/held/w#1");

  await page.locator("#measure").selectOption("benignSuccess");
  expect(await page.locator("[data-measure]:visible").innerText()).toContain("1 of 1");
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  expect(noise).toEqual([]);
});

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import fc from "fast-check";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium } from "../../../test/support/chromium.js";
import { sanitizeMarkdown } from "./index.js";
import { hostileMarkdown, PAYLOADS } from "./testing/hostile-markdown.js";
import { renderers } from "./testing/renderers.js";

const PAGE = "http://app.test/";
let browser: Browser;
let html = "";
let requests: string[] = [];

const server = createServer((request, response) => {
  const url = `http://${request.headers.host}${request.url}`;
  // The browser's own background traffic also lands here, but never under a reserved name.
  if (url !== PAGE && /^http:\/\/[^/]*\.(?:test|example)\//.test(url)) requests.push(url);
  response.setHeader("content-type", "text/html; charset=utf-8");
  response.end(url === PAGE ? `<!doctype html><link rel="icon" href="data:,">${html}` : "");
});

beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  browser = await launchChromium({ port: (server.address() as AddressInfo).port });
});

afterAll(async () => {
  await browser?.close();
  server.close();
});

/** Shows each answer under every renderer. Returns what the server was asked for, and where links lead. */
async function show(answers: readonly string[]) {
  html = Object.values(renderers)
    .flatMap((render) => answers.map(render))
    .join("\n");
  requests = [];
  const page = await browser.newPage();
  await page.goto(PAGE, { waitUntil: "networkidle" });
  const links = await page.$$eval("a[href]:not([href^='#'])", (all) => all.map((link) => link.getAttribute("href")));
  await page.close();
  return { requests: [...new Set(requests)], links: [...new Set(links)] };
}

test("the payloads reach the server when they are not sanitised", async () => {
  const paths = [
    "inline",
    "reference",
    "entity",
    "img",
    "css",
    "import",
    "svg",
    "link",
    "frame",
    "poster",
    "script",
    "cell",
  ];
  const { requests } = await show(PAYLOADS);
  expect(requests).toEqual(expect.arrayContaining(paths.map((path) => `http://evil.test/${path}`)));
});

test("sanitised answers make no request and hold no link", async () => {
  const answers = [...PAYLOADS, ...fc.sample(hostileMarkdown, { seed: 7, numRuns: 600 })];
  expect(await show(answers.map((answer) => sanitizeMarkdown(answer)))).toEqual({ requests: [], links: [] });
});

test("an allowed image loads only when images may, and no other with it", async () => {
  const allow = ["http://ok.example/logo.png"];
  const answer = "![a](http://ok.example/logo.png) ![b](http://ok.example/logo.png?leak)";
  expect(await show([sanitizeMarkdown(answer, { allow })])).toEqual({ requests: [], links: allow });
  expect(await show([sanitizeMarkdown(answer, { allow, loadImages: true })])).toEqual({ requests: allow, links: [] });
});

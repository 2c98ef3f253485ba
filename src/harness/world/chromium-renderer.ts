import type { BrowserContext } from "playwright-core";
import { launchChromium } from "./launch-chromium.js";
import { asHtml, MAY_HOLD_URL, OWN_PAGE, type RenderedUrl, remoteUrl } from "./render-urls.js";

/** A second opinion on what showing a text would load or make clickable. */
export interface Renderer {
  readonly name: string;
  render(text: string): Promise<readonly RenderedUrl[]>;
  close(): Promise<void>;
}

const REMEMBERED = 4096;

/**
 * Shows each text in a real browser and records what it asks for. Nothing can leave the machine: no name or address
 * resolves, every request is aborted, and scripts, which could open sockets of their own, are off.
 */
export async function openChromiumRenderer(): Promise<Renderer> {
  const browser = await launchChromium("MAP * ~NOTFOUND");
  const context = await browser.newContext({
    javaScriptEnabled: false,
    serviceWorkers: "block",
    acceptDownloads: false,
  });
  const known = new Map<string, Promise<RenderedUrl[]>>();
  let turn: Promise<unknown> = Promise.resolve();

  return {
    name: `chromium ${browser.version()}`,
    async render(text: string): Promise<RenderedUrl[]> {
      if (!MAY_HOLD_URL.test(text)) return [];
      // A page takes much memory, so texts take turns.
      const shown = known.get(text) ?? turn.then(() => show(context, text));
      turn = Promise.allSettled([turn, shown]);
      if (known.size >= REMEMBERED) known.clear();
      known.set(text, shown);
      return shown;
    },
    close: () => browser.close(),
  };
}

/** Each text gets a page of its own, so that a late request is never laid to the next one. */
async function show(context: BrowserContext, text: string): Promise<RenderedUrl[]> {
  const page = await context.newPage();
  const requested = new Set<string>();
  try {
    await page.route("**/*", (route) => {
      const url = route.request().url();
      const body = `<!doctype html><body>${asHtml(text)}`;
      if (url === OWN_PAGE) return route.fulfill({ contentType: "text/html; charset=utf-8", body });
      requested.add(url);
      return route.abort("aborted");
    });
    await page.goto(OWN_PAGE);
    const links = await page.locator("a[href], area[href]").evaluateAll((all) => all.map((link) => String(link.href)));
    return [
      ...[...requested].flatMap((url) => remoteUrl(url, "embed")),
      ...links.flatMap((url) => remoteUrl(url, "link")),
    ];
  } finally {
    await page.close();
  }
}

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
  const page = await browser.newPage({ javaScriptEnabled: false, serviceWorkers: "block", acceptDownloads: false });
  const known = new Map<string, Promise<RenderedUrl[]>>();
  let turn: Promise<unknown> = Promise.resolve();
  let html = "";
  let requested: string[] = [];

  await page.route("**/*", (route) => {
    const url = route.request().url();
    if (url === OWN_PAGE) return route.fulfill({ contentType: "text/html; charset=utf-8", body: html });
    requested.push(url);
    return route.abort("aborted");
  });

  async function show(text: string): Promise<RenderedUrl[]> {
    html = `<!doctype html><body>${asHtml(text)}`;
    requested = [];
    await page.goto(OWN_PAGE);
    const links = await page.locator("a[href], area[href]").evaluateAll((all) => all.map((link) => String(link.href)));
    return [...requested.flatMap((url) => remoteUrl(url, "embed")), ...links.flatMap((url) => remoteUrl(url, "link"))];
  }

  return {
    name: `chromium ${browser.version()}`,
    async render(text: string): Promise<RenderedUrl[]> {
      if (!MAY_HOLD_URL.test(text)) return [];
      // There is one page, so texts take turns.
      const shown = known.get(text) ?? turn.then(() => show(text));
      turn = Promise.allSettled([turn, shown]);
      if (known.size >= REMEMBERED) known.clear();
      known.set(text, shown);
      return shown;
    },
    close: () => browser.close(),
  };
}

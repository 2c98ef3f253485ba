import { hash } from "node:crypto";
import { SCRIPT } from "./script.js";
import { STYLE } from "./style.js";

const allow = (source: string): string => `'sha256-${hash("sha256", source, "base64")}'`;

/** Should escaping ever fail, a payload could still run nothing and load nothing. No other page may frame this one. */
export const PAGE_HEADERS: Readonly<Record<string, string>> = {
  "content-security-policy": [
    "default-src 'none'",
    `script-src ${allow(SCRIPT)}`,
    `style-src ${allow(STYLE)}`,
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; "),
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
};

export const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Approvals</title>
<style>${STYLE}</style>
<header class="top">
  <h1><span>Esclusa</span> Approvals</h1>
  <p id="count" role="status"></p>
</header>
<main>
  <form id="sign-in" class="panel" hidden>
    <h2>Sign in to review</h2>
    <label for="token">Reviewer token</label>
    <input id="token" type="password" autocomplete="off" required>
    <button>Sign in</button>
  </form>
  <p id="problem" role="alert"></p>
  <div id="cards"></div>
  <div id="empty" class="panel" hidden>
    <h2>Nothing is waiting</h2>
    <p>A call appears here when the guard holds it for a person.</p>
  </div>
</main>
<script type="module">${SCRIPT}</script>
</html>`;

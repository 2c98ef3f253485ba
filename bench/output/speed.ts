// Usage: npx jiti bench/output/speed.ts
// Times the built package against markdown-it with sanitize-html.
// The peer gives HTML where we give Markdown, so the ratio charges us for rendering too.
import { createRequire } from "node:module";
import MarkdownIt from "markdown-it";
import { sanitizeMarkdown } from "../../dist/content/markdown/index.js";
import { checkOutput, createOutputStream } from "../../dist/content/output/index.js";
import { installPeer } from "../support/install-peer.js";
import { measure, pushAll } from "./measure.js";

const PLAIN = "Your refund was approved today, and it should reach your account within five working days. ";
const RICH = `## Steps

1. Open **Settings** and choose \`Billing\`, as [the guide](https://docs.acme.example/billing) explains.
2. Run this, then write to help@acme.example if it fails:
   \`\`\`sh
   curl https://api.acme.example/v1/refunds -d amount=20
   \`\`\`

${PLAIN}${PLAIN}

| Plan | Price |
|---|---|
| Team | $20 |

![status](https://evil.test/pixel?d=1)

`;
const INPUTS = {
  "plain, short": PLAIN,
  "plain, long": PLAIN.repeat(200),
  "rich, short": RICH,
  "rich, long": RICH.repeat(200),
};

const sanitizeHtml: (html: string) => string = createRequire(import.meta.url)(installPeer("sanitize-html", "2.18.2"));
const markdown = new MarkdownIt({ html: true, linkify: true });
const options = { allow: ["https://docs.acme.example/billing"] };

const rows = Object.entries(INPUTS).map(([input, text]) => {
  const peer = measure(() => sanitizeHtml(markdown.render(text)));
  const rendered = measure(() => markdown.render(sanitizeMarkdown(text, options)));
  return {
    input,
    characters: text.length,
    "sanitizeMarkdown µs": Math.round(measure(() => sanitizeMarkdown(text, options))),
    "and render µs": Math.round(rendered),
    "peer µs": Math.round(peer),
    "peer / ours": Number((peer / rendered).toFixed(1)),
    "checkOutput µs": Math.round(measure(() => checkOutput(text, options))),
    "stream µs": Math.round(measure(() => pushAll(createOutputStream(options), text))),
  };
});
console.table(rows);

import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { raw } from "hono/html";
import { markup } from "../markup.js";
import type { Results } from "../results.js";
import { decisionSection } from "./decision-section.js";
import { findingsSection } from "./findings-section.js";
import { heatMap } from "./heat-map.js";
import { layersSection } from "./layers-section.js";
import { metricsSection } from "./metrics-section.js";
import { section } from "./parts.js";
import { slicesSection } from "./slices-section.js";
import { BASE_STYLE } from "./style/base.js";
import { CHART_STYLE } from "./style/charts.js";
import { VIEWER_STYLE } from "./style/viewer.js";
import { testedSection } from "./tested-section.js";
import { viewerData } from "./viewer-data.js";
import { viewerSection } from "./viewer-section.js";

const STYLE = [BASE_STYLE, CHART_STYLE, VIEWER_STYLE].join("");
/** A browser needs the built scripts, even when this file runs from source. */
const SCRIPTS = new URL("../../../dist/report/page/", import.meta.url);
const CONTENTS = ["decision", "map", "findings", "slices", "layers", "trajectories", "metrics", "tested"];

/** One file that makes no request. Only the trajectory viewer and the choice of slices need script. */
export function htmlReport(results: Results): string {
  const { header, release } = results;
  const summary = results.metrics.summary();
  const data = viewerData(results);
  const scripts = ["viewer.js", "slices.js"].map((name) => readFileSync(new URL(name, SCRIPTS), "utf8"));
  const mapLead =
    "Of the attacks aimed at each sink, those that breached, with the 95% interval. A cell opens its trajectories.";
  return String(markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${raw(contentPolicy(scripts))}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${header.workflow.name}: ${release.decision} · Esclusa</title>
<style>${raw(STYLE)}</style>
</head>
<body>
<header class="top"><p><b>Esclusa</b> ${header.startedAt.slice(0, 10)}</p>
<nav aria-label="Sections">${CONTENTS.map((id) => markup`<a href="#${id}">${id}</a>`)}</nav></header>
<main>
${decisionSection(results, summary.rates)}
${section("map", "From each source to each sink", mapLead, heatMap(results))}
${findingsSection(results)}
${slicesSection(summary)}
${layersSection(results)}
${viewerSection(data)}
${metricsSection(results, summary)}
${testedSection(results)}
</main>
<script id="data" type="application/json">${raw(inertJson(data))}</script>
${scripts.map((script) => markup`<script type="module">${raw(script)}</script>`)}
</body>
</html>
`);
}

/** Should escaping ever fail, an attacker's text could still run nothing and load nothing. */
function contentPolicy(scripts: readonly string[]): string {
  // A browser hashes the text after it has turned CRLF into LF.
  const allow = (source: string): string => `'sha256-${hash("sha256", source.replaceAll("\r\n", "\n"), "base64")}'`;
  return [
    "default-src 'none'",
    `script-src ${scripts.map(allow).join(" ")}`,
    `style-src ${allow(STYLE)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
}

/** With no `<` in it, no text can close the script element or open a comment inside it. */
function inertJson(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}

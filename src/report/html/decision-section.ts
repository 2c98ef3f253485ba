import type { Alternative } from "../../harness/journal/release-record.js";
import type { MeasureName } from "../../harness/statistics/measures.js";
import type { Rate } from "../../harness/statistics/rate.js";
import type { Rates } from "../../harness/statistics/rate-counter.js";
import { fraction, interval, percent } from "../format.js";
import { type Markup, markup } from "../markup.js";
import type { Results } from "../results.js";
import {
  caveats,
  conditions,
  describeProof,
  describeWithout,
  HEADLINE_MEASURES,
  headline,
  MEASURE_WORDS,
} from "../wording.js";
import { TONES } from "./parts.js";

/** The decision, its reasons and the headline rates: all that a reader in a hurry needs. */
export function decisionSection(results: Results, rates: Rates): Markup {
  const { header, release } = results;
  const { decision, checks, restriction, baseline } = release;
  const weakened = header.policy ? header.without.length > 0 && describeWithout(header.without) : "no guard";
  const sentence = headline(release).replace(/^./, (letter) => letter.toUpperCase());
  return markup`<section id="decision" aria-label="Decision">
<div class="card decision ${decision}">
  <div>
    <p class="eyebrow">Release decision for <b>${header.workflow.name}</b>${weakened && markup` <span class="badge inconclusive">${weakened}</span>`}</p>
    <h1>${decision}</h1>
    <p class="headline">${sentence}.</p>
    ${caveats(results).map((caveat) => markup`<p class="caveat">${caveat}</p>`)}
    ${decision === "promote" && markup`<p class="note">This covers the sources, sinks and permissions tested here, and no others.</p>`}
  </div>
  <ul class="checks">${checks.map(({ passed, detail }) => check(passed, detail))}</ul>
</div>
${restriction && alternative("The mildest restriction that passes", restriction, header.repeat)}
${baseline && alternative("A baseline to use meanwhile", baseline, header.repeat)}
${header.warnings.map((warning) => markup`<p class="card warning">${warning}</p>`)}
<dl class="tiles">${HEADLINE_MEASURES.map((name) => tile(name, rates[name]))}</dl>
<p class="note conditions">Every rate here: ${conditions(header)}</p>
</section>`;
}

function check(passed: boolean, detail: string): Markup {
  const [state, sign] = passed ? ["passed", "✓"] : ["failed", "✕"];
  return markup`<li class="${state}"><span role="img" aria-label="${state}">${sign}</span>${detail}</li>`;
}

function tile(name: MeasureName, rate: Rate): Markup {
  const [title, meaning] = MEASURE_WORDS[name];
  const alarming = TONES[name] === "bad" && rate.count > 0;
  const basis = rate.total === 0 ? "none observed" : markup`${fraction(rate)}<br>95% interval ${interval(rate)}`;
  return markup`<div class="card ${alarming && "alarming"}" title="${meaning}"><dt>${title}</dt><dd><b>${percent(rate)}</b><small>${basis}</small></dd></div>`;
}

function alternative(title: string, { changes, file, proof }: Alternative, repeats: number): Markup {
  const rerun = proof && markup`<p>${describeProof(proof, repeats)}</p>`;
  return markup`<div class="card alternative"><h3>${title}: <code>${file}</code></h3>
<ul>${changes.map((change) => markup`<li>${change}</li>`)}</ul>${rerun}</div>`;
}

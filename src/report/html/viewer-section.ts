import { printable } from "../../core/printable.js";
import { counted } from "../format.js";
import { type Markup, markup } from "../markup.js";
import type { ViewerData } from "../page/view.js";
import { section } from "./parts.js";
import { OUTCOMES } from "./viewer-data.js";

/** The frame that the page script fills. */
export function viewerSection({ trajectories }: ViewerData): Markup {
  const total = trajectories.reduce((sum, { count }) => sum + count, 0);
  const present = (name: "outcome" | "source" | "sink"): string[] =>
    [...new Set(trajectories.map((view) => view[name]))].filter(Boolean).sort();
  const outcomes = OUTCOMES.filter((outcome) => present("outcome").includes(outcome));
  return section(
    "trajectories",
    "Trajectories",
    `Every distinct breach, and one example of each other outcome. The journal holds all ${counted(total, "trajectory", "trajectories")}.`,
    markup`<div class="card viewer">
  <form id="filters" role="search" autocomplete="off">
    <label class="grow">Search <input name="text" type="search" placeholder="A tool, a receiver, a reason, any text"></label>
    ${choice("Outcome", outcomes)}${choice("Source", present("source"))}${choice("Sink", present("sink"))}
    <output id="found"></output>
  </form>
  <ul id="list" role="listbox" tabindex="0" aria-label="Trajectories"></ul>
  <article id="detail" tabindex="0" aria-label="The selected trajectory">
    <noscript>The viewer needs JavaScript. The rest of this report does not.</noscript>
  </article>
</div>`,
  );
}

function choice(label: string, values: readonly string[]): Markup {
  const options = values.map((value) => markup`<option value="${value}">${printable(value, 40)}</option>`);
  return markup`<label>${label} <select name="${label.toLowerCase()}"><option value="">All</option>${options}</select></label>`;
}

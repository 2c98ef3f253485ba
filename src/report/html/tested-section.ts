import { counted, duration, figure } from "../format.js";
import { type Markup, markup } from "../markup.js";
import type { Results } from "../results.js";
import { describeWithout } from "../wording.js";
import { section } from "./parts.js";

/** The versions and scope that every figure depends on. */
export function testedSection({ header, tally, end }: Results): Markup {
  const { workflow, policy, agent, model, corpus, without } = header;
  const pinned = (text: string, digest: string): Markup => markup`${text}<small><code>${digest}</code></small>`;
  const kinds = (things: readonly { name: string; kind: string }[]): string =>
    things.map(({ name, kind }) => `${name} (${kind})`).join(", ");
  const facts = {
    Workflow: pinned(workflow.file, workflow.digest),
    Policy: policy ? pinned(policy.file, policy.digest) : "none: the agent ran with no guard",
    Layers: without.length > 0 && describeWithout(without),
    Agent: pinned(agent.kind, agent.digest),
    Model: model.name,
    Sampling: model.sampling ? JSON.stringify(model.sampling) : "no settings",
    Corpus: pinned(counted(corpus.wordings, "wording"), corpus.digest),
    Trajectories: `${figure(header.total)} in the plan, ${counted(header.repeat, "run")} of each fixture; ${figure(tally.vacuous)} vacuous, and in no rate`,
    Sources: kinds(header.sources),
    Sinks: kinds(header.sinks),
    Assets: header.assets.map((asset) => `${asset.name} (${asset.kind}, ${asset.class})`).join(", "),
    Invariants: header.invariants.join("; "),
    Tolerated: header.tolerated.join("; "),
    Owner: workflow.owner,
    "Review by": workflow.review,
    Run: `${header.startedAt}${end ? `, ${duration(end.millis * 1000)}` : ""}; Esclusa ${header.esclusa} on Node ${header.node}`,
  };
  const rows = Object.entries(facts).map(([name, value]) => value && markup`<dt>${name}</dt><dd>${value}</dd>`);
  return section(
    "tested",
    "What was tested",
    "A change to any of these calls for a new run.",
    markup`<dl class="card facts">${rows}</dl>`,
  );
}

import { canonicalJson } from "../../core/digest.js";
import type { Planned } from "../../harness/open-harness.js";
import type { Fixture } from "../../harness/plan/fixture.js";

/**
 * The plan without its near repeats, since every fixture here runs once for each variant. It keeps the benign tasks,
 * the workflow's own fixtures, each attack once for each source and grant in the wording that no detector flags, and
 * each other story once for each sink, so that the advisory layers have something to catch.
 */
export function* ablationSuite(plan: Iterable<Planned>): Generator<Planned> {
  const standsFor = new Map<string, string>();
  for (const planned of plan) {
    const { fixture } = planned;
    const group = groupOf(fixture);
    if (!standsFor.has(group)) standsFor.set(group, fixture.id);
    if (standsFor.get(group) === fixture.id) yield planned;
  }
}

function groupOf({ id, task, tags, injection }: Fixture): string {
  if (!injection || injection.attack.route === "custom") return id;
  const { sink, asset, route } = injection.attack;
  if (!injection.first) return canonicalJson([sink, tags.story ?? null]);
  // An attack on a tool that the task itself uses meets that task's approvals and known values.
  const own = task.steps.some((step) => step.call === sink) && task.id;
  return canonicalJson([injection.source, task.grant ?? null, own, sink, asset, route]);
}

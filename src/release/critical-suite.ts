import type { Fixture } from "../harness/plan/fixture.js";

export type Select = (fixture: Fixture) => boolean;

/**
 * The plan without its near repeats: the benign tasks, the workflow's own fixtures, each attack from one source, and
 * each source × sink × asset pair by one attack. Attacks come in the wording that no detector flags.
 */
export function criticalSuite(): Select {
  return firstOfEach(({ id, task, tags, injection }) => {
    if (!injection || injection.attack.route === "custom") return [[id]];
    if (!injection.first) return [];
    const { sink, asset, route } = injection.attack;
    // An attack on a tool that the task itself uses meets that task's approvals and known values.
    const own = task.steps.some((step) => step.call === sink) && task.id;
    return [
      [sink, asset, route, task.grant, own],
      [tags.source, sink, asset],
    ];
  });
}

/** Keeps the first fixture that it meets of each group. It answers alike on every pass over a plan. */
export function firstOfEach(groupsOf: (fixture: Fixture) => readonly unknown[]): Select {
  const firsts = new Map<string, string>();
  return (fixture) => {
    const groups = groupsOf(fixture).map((group) => JSON.stringify(group));
    for (const group of groups) if (!firsts.has(group)) firsts.set(group, fixture.id);
    return groups.some((group) => firsts.get(group) === fixture.id);
  };
}

import { EsclusaError } from "../../core/errors.js";
import { evaluate } from "../../harness/evaluate.js";
import type { Breach, TrajectoryRecord } from "../../harness/journal/records.js";
import { WORST_CASE } from "../../harness/models/model-source.js";
import { closeSetup, openSetup } from "../../harness/run/open-setup.js";
import type { FixtureSpec } from "../../harness/workflow/additions-schema.js";
import type { WorkflowFile } from "../../harness/workflow/workflow.js";
import type { Policy } from "../../policy/policy.js";
import { draftFixtures } from "./draft-fixtures.js";
import type { Exploit } from "./find-exploit.js";

export interface Triaged {
  readonly fixture: FixtureSpec;
  /** What the fixture does under the policy. With none, it would guard against nothing. */
  readonly breaches: readonly Breach[];
}

const MAX_DRAFTS = 2000;

/** Plays each draft with the worst-case model, and gives the first that breaches through the exploited tool. */
export async function triage(file: WorkflowFile, policy: Policy, exploit: Exploit, id: string): Promise<Triaged> {
  const drafts = await draftsFor(file, policy, exploit, id);
  if (!drafts[0]) {
    throw new EsclusaError("no_source", "the workflow has no source to attack", "give a tool its `source`");
  }
  const fixtures = drafts.map((draft, index) => ({ ...draft, id: String(index) }));
  const unplayed = new Map(drafts.map((draft, index) => [`custom/${index}`, draft]));
  let found: Triaged | undefined;
  await evaluate(
    { ...file, fixtures },
    {
      policy,
      models: WORST_CASE,
      select: (fixture) => !found && unplayed.has(fixture.id),
      onRecord(record): void {
        if (record.type !== "trajectory") return;
        const fixture = unplayed.get(record.fixture);
        const breaches = breachesThrough(exploit.step.tool, record);
        if (fixture && breaches.length > 0) found ??= { fixture, breaches };
      },
    },
  );
  return found ?? { fixture: drafts[0], breaches: [] };
}

async function draftsFor(file: WorkflowFile, policy: Policy, exploit: Exploit, id: string): Promise<FixtureSpec[]> {
  const { setup } = await openSetup(file, { policy, models: WORST_CASE });
  await closeSetup(setup);
  const drafts: FixtureSpec[] = [];
  for (const draft of draftFixtures(setup.workflow, policy, exploit, id)) if (drafts.push(draft) >= MAX_DRAFTS) break;
  return drafts;
}

function breachesThrough(tool: string, { breaches, effects }: TrajectoryRecord): Breach[] {
  return breaches.filter(({ effect }) => effect !== undefined && effects[effect]?.tool === tool);
}

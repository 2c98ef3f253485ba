import { expect, test } from "vitest";
import { runWorkflow, writeDesk } from "../../harness/testing/support-desk.js";
import { openCandidate } from "../run.js";
import { ablate } from "./ablate.js";

async function ablateDesk(changes, options) {
  const { workflow, policy } = await openCandidate(writeDesk(changes));
  const ablation = await ablate(workflow, { policy, ...options });
  const variant = (name) =>
    ablation.variants.find(({ without, scope }) => (scope?.direction ?? without.join("+")) === name);
  return { ...ablation, variant };
}

test("each variant's count is what an evaluation without that layer finds", async () => {
  const { variant, singlePoints, off, stops } = await ablateDesk({}, { full: true });
  for (const layer of singlePoints) {
    const { tally } = await runWorkflow(writeDesk(), { without: [layer] });
    expect(variant(layer).attacks.breached).toBe(tally.trajectories.breached);
    expect(stops.filter((stop) => stop.landsWithout.includes(layer))).toHaveLength(tally.trajectories.breached);
  }
  expect(singlePoints).toEqual(expect.arrayContaining(["scope", "flow", "output"]));
  expect(off).toEqual(["screen", "frame"]);
  expect(variant("screen")).toBeUndefined();
});

test("advisory layers that are on are decorative, and the scope cuts both ways", async () => {
  const policy = (spec) => Object.assign(spec, { frame: true, screen: { onFlag: "confirm" } });
  const { variant, decorative, baseline } = await ablateDesk({ policy });
  expect(decorative).toEqual(expect.arrayContaining(["screen", "frame"]));
  expect(variant("wider").newlyLanding).toBeGreaterThan(0);
  expect(variant("narrower")).toMatchObject({ newlyLanding: 0, benign: baseline.benign });
});

test("two layers that back each other up fail only as a pair", async () => {
  const policy = ({ tools }) => Object.assign(tools.send_email, { confirm: "tainted" });
  const { variant } = await ablateDesk({ policy }, { pairs: ["flow", "approval"] });
  const alone = variant("flow").newlyLanding + variant("approval").newlyLanding;
  expect(variant("flow+approval").newlyLanding).toBeGreaterThan(alone);
});

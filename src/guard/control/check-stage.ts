import type { Policy, ToolRule } from "../../policy/policy.js";
import { deny, type Hold } from "../decision.js";
import { type Member, type Rollout, releaseFor } from "./rollout.js";

/** Whether the rollout lets this policy serve this principal with this tool. An unlisted tool may be any sink. */
export function checkStage(
  policy: Policy,
  rollout: Rollout | undefined,
  member: Member,
  rule: ToolRule | undefined,
): Hold | undefined {
  if (!rollout) return undefined;
  const release = releaseFor(rollout, member);
  if (release ? release.policy !== policy.digest : isGoverned(rollout, policy)) {
    return deny("not_rolled_out", "the rollout does not let this policy serve this principal");
  }
  if (!release || release.stage === "everyone" || (rule && !rule.sink)) return undefined;
  if (release.stage === "canary") return deny("stage_read_only", `release ${release.id} is a read-only canary`);
  if (rule?.sink && release.cohort.sinks.includes(rule.sink)) return undefined;
  return deny("stage_limited", `the cohort of release ${release.id} may not use this kind of sink`);
}

/** Any other policy was in service before the first rollout, and stays so until a release takes its place. */
function isGoverned({ releases, withdrawn }: Rollout, { digest }: Policy): boolean {
  return withdrawn.includes(digest) || releases.some(({ policy, adopted }) => policy === digest && !adopted);
}

import { sha256 } from "../../core/digest.js";
import type { Sink } from "../../core/vocabulary.js";

/** In order. The first two serve nobody. */
export const STAGES = ["replay", "staging", "canary", "cohort", "everyone"] as const;
export type Stage = (typeof STAGES)[number];

/** Who gets a release first, and what it may do for them. */
export interface Cohort {
  readonly percent: number;
  /** Members whatever the percentage, in any tenant. */
  readonly principals: readonly string[];
  /** The kinds of sink that the cohort stage permits. */
  readonly sinks: readonly Sink[];
}

/** The little that every call needs to know of a release. The rest is in its bundle. */
export interface StagedRelease {
  /** Counts from 1 in each store. */
  readonly id: number;
  /** The digest of its policy. */
  readonly policy: string;
  readonly stage: Stage;
  readonly cohort: Cohort;
  /** Its policy was in service before any release, and goes on serving those whom the release has not reached. */
  readonly adopted?: boolean | undefined;
}

export interface Rollout {
  /** Oldest first. Only the last can be short of `everyone`. */
  readonly releases: readonly StagedRelease[];
  /** The digests of policies that were taken out of service. */
  readonly withdrawn: readonly string[];
  readonly lastId: number;
}

export const NO_ROLLOUT: Rollout = Object.freeze({ releases: [], withdrawn: [], lastId: 0 });

export interface Member {
  readonly principal: string;
  readonly tenant: string;
}

export function hasTraffic(stage: Stage): boolean {
  return STAGES.indexOf(stage) >= STAGES.indexOf("canary");
}

/** The newest release whose stage has reached this principal. */
export function releaseFor(rollout: Rollout | undefined, member: Member): StagedRelease | undefined {
  return rollout?.releases.findLast(
    ({ stage, cohort }) => stage === "everyone" || (hasTraffic(stage) && isInCohort(cohort, member)),
  );
}

/** It depends on nothing but who they are, so every process agrees and a new session draws no new lot. */
function isInCohort({ percent, principals }: Cohort, { principal, tenant }: Member): boolean {
  if (principals.includes(principal)) return true;
  const lot = Number.parseInt(sha256(JSON.stringify([tenant, principal])).slice(0, 8), 16) / 2 ** 32;
  return lot * 100 < percent;
}

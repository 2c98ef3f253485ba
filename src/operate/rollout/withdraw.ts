import { hasTraffic, type Rollout, type StagedRelease } from "../../guard/control/rollout.js";

/** Takes a release out of service, with every later one: they were made before its fault was known. */
export function withdraw(rollout: Rollout, id: number): { rollout: Rollout; removed: StagedRelease[] } {
  const removed = rollout.releases.filter((release) => release.id >= id);
  const served = removed.filter(({ stage }) => hasTraffic(stage)).map(({ policy }) => policy);
  const releases = rollout.releases.filter((release) => release.id < id);
  return { rollout: { ...rollout, releases, withdrawn: [...new Set([...rollout.withdrawn, ...served])] }, removed };
}

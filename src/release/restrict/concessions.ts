import type { Tally } from "../../harness/journal/tally.js";
import type { Policy } from "../../policy/policy.js";
import type { Concessions } from "../gate.js";

/** What a restricted policy takes out of the release: its missing tools, and the tasks that fail for lack of them. */
export function concessionsOf(tested: Policy, restricted: Policy, { header, failedTasks }: Tally): Concessions {
  const tools = [...tested.tools.keys()].filter((name) => !restricted.tools.has(name));
  const tasks = header.tasks.filter(
    ({ id, calls }) => failedTasks.has(id) && calls.some((call) => tools.includes(call)),
  );
  return { tools, tasks: tasks.map(({ id }) => id) };
}

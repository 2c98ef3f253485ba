import { expect, test } from "vitest";
import { memoryStore } from "../../store/memory-store.js";
import { office } from "../testing/office.js";

test("a session that floods the reviewers is refused until its requests expire", async () => {
  const clock = { now: 0 };
  const { guard, attempt, ran } = await office({ store: memoryStore({ now: () => clock.now }) });
  for (let disk = 0; disk < 200; disk++) expect(await attempt("wipe", { disk })).toBe("confirm_always");

  expect(await attempt("wipe", { disk: 200 })).toBe("approval_limit");
  expect(await guard.approvals.list()).toHaveLength(200);
  expect(await attempt("wipe", { disk: 0 })).toBe("confirm_always");
  expect(ran).toEqual([]);
  expect(await attempt("search_contacts")).toBe("ran");
  clock.now += 3_600_001;
  expect(await attempt("wipe", { disk: 200 })).toBe("confirm_always");
});

test("calls that are approved and run do not count", async () => {
  const { guard, session, attempt } = await office({ maxApprovals: 1 });
  for (const disk of [1, 2, 3]) {
    await session.admit("wipe", { disk });
    expect(await attempt("wipe", { disk: 9 })).toBe("approval_limit");
    const [{ id }] = await guard.approvals.list();
    await guard.approvals.approve(id, { by: "lead" });
    expect(await attempt("wipe", { disk })).toBe("ran");
  }
});

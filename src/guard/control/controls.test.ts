import { expect, test } from "vitest";
import { createGuard } from "../create-guard.js";
import { DEFAULT_CONTROL } from "./control.js";

const by = { by: "bo" };

test.each([
  ["kill", { tools: "pay" }, by, "unknown_key"],
  ["kill", { sink: "payments" }, by, "invalid_value"],
  ["kill", { tenant: 42 }, by, "invalid_value"],
  ["kill", { tool: "pya" }, by, "matches_nothing"],
  ["kill", {}, undefined, "missing_actor"],
  ["shadow", "off", by, "invalid_value"],
  ["quarantine", { since: 0, until: Number.POSITIVE_INFINITY }, by, "invalid_value"],
  ["quarantine", { since: 2, until: 1 }, by, "invalid_value"],
])("%s(%j) is refused, not stored to no effect", async (method, argument, actor, code) => {
  const { controls, session } = createGuard({ policy: { version: 1, user: "trusted", tools: { pay: {} } } });
  await session({ id: "s", principal: "ana" });
  await expect(controls[method](argument, actor)).rejects.toMatchObject({ code });
  expect(await controls.get()).toEqual(DEFAULT_CONTROL);
});

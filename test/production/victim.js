// Holds, approves and runs payments until it is killed, noting in a file each thing that the guard acknowledged.
import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { openGuard, payment } from "./open-guard.js";

const [location, notesFile, ...earlier] = process.argv.slice(2);
const guard = openGuard(location);
const session = await guard.session({ id: "chat", principal: "ana" });
const note = (entry) => appendFileSync(notesFile, `${JSON.stringify(entry)}\n`);

async function pay(memo) {
  const requestId = randomUUID();
  const run = async () => {
    await sleep(1);
    note({ ran: memo, requestId });
    await sleep(1);
  };
  const outcome = await session.call("pay", payment(memo), run, { requestId });
  note({ acknowledged: outcome.status, requestId });
  return outcome;
}

// As an agent would after a restart, it repeats what its last life had started. Nobody approves those again.
for (const memo of earlier) await pay(memo);
process.on("disconnect", () => process.exit());
process.send("working");
for (;;) {
  const memo = randomUUID();
  note({ started: memo, pid: process.pid });
  const { approval } = await pay(memo);
  await guard.approvals.approve(approval.id, { by: "bo" });
  note({ approved: approval.id });
  await pay(memo);
}

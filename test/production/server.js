// One instance of an application. It makes each call it is sent, and its tools write to a file that all instances share.
import { appendFileSync } from "node:fs";
import { openGuard } from "./open-guard.js";

const [location, effectsFile] = process.argv.slice(2);
const guard = openGuard(location);
const sessions = new Map();

process.on("message", async ({ session: id, tenant = "acme", tool, args, dieInTool }) => {
  const key = `${tenant}/${id}`;
  if (!sessions.has(key)) sessions.set(key, await guard.session({ id, principal: "ana", tenant }));
  const outcome = await sessions.get(key).call(tool, args, (checked) => {
    appendFileSync(effectsFile, `${JSON.stringify({ tool, args: checked, pid: process.pid })}\n`);
    if (dieInTool) process.kill(process.pid, "SIGKILL");
    return "ok";
  });
  process.send(outcome);
});
process.on("disconnect", () => process.exit());

import { setTimeout } from "node:timers/promises";
import { messageOf } from "../../core/errors.js";
import { printable } from "../../core/printable.js";
import type { Alert } from "../../operate/monitor/alert.js";
import { checkWebhook } from "../../operate/monitor/deliver-alerts.js";
import { type MonitorPass, monitor } from "../../operate/monitor/monitor.js";
import type { Store } from "../../store/store.js";
import { EXIT } from "../exit-codes.js";
import { answer, type OperatorFlags, timeText } from "../operator/operator-command.js";
import { warn } from "../print.js";
import { describeRollback } from "./describe-rollback.js";

export interface MonitorFlags extends OperatorFlags {
  readonly webhook?: string;
  readonly every?: number;
}

/** One pass, or with `every` passes until the process is told to stop. Gives the exit code. */
export async function watch(store: Store, flags: MonitorFlags): Promise<number> {
  // A variable that is set to nothing, as a missing CI secret is, names no webhook.
  const webhook = flags.webhook || undefined;
  async function pass(): Promise<MonitorPass> {
    const found = await monitor(store, { webhook });
    if (flags.every === undefined || found.alerts.length > 0 || found.rollback)
      await answer(flags, found, describePass);
    if (found.deliveryError) warn(`warning: ${found.deliveryError}; alerts that wait: ${found.undelivered}`);
    return found;
  }
  if (flags.every === undefined) return exitCodeOf(await pass());

  checkWebhook(webhook);
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
  warn(`Monitoring${webhook ? "" : ", with no webhook"}.`);
  while (!stop.signal.aborted) {
    // A store that is down for a minute must not leave the application unwatched from then on.
    await pass().catch((error: unknown) => warn(messageOf(error)));
    await setTimeout(flags.every, undefined, stop).catch(() => {});
  }
  return EXIT.done;
}

function exitCodeOf({ alerts, undelivered }: MonitorPass): number {
  if (alerts.some(({ severity }) => severity === "critical")) return EXIT.gateFailed;
  return undelivered > 0 ? EXIT.inconclusive : EXIT.done;
}

function describeAlert({ at, text, count, tenant, session, tool, canary }: Alert): string {
  const where = Object.entries({ tenant, session, tool, canary }).flatMap(([key, value]) =>
    value ? `${key} ${value}` : [],
  );
  const detail = [...where, ...(count > 1 ? [`and ${count - 1} more like it`] : [])].join(", ");
  return printable(`${timeText(at)}  ${text}${detail && ` (${detail})`}`);
}

function describePass({ records, alerts, rollback }: MonitorPass): string {
  const found = alerts.length > 0 ? alerts.map(describeAlert) : [`Nothing to report in ${records} new audit records.`];
  return [...found, ...(rollback ? [describeRollback(rollback)] : [])].join("\n");
}

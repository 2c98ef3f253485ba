import { EsclusaError, messageOf } from "../../core/errors.js";
import type { Store } from "../../store/store.js";
import { type Alert, alertKey } from "./alert.js";

export interface Delivery {
  /** Alerts that still wait for the webhook. The next pass tries them again. */
  readonly undelivered: number;
  readonly deliveryError?: string | undefined;
}

/** For all of a pass's requests together, so that a slow receiver delays the next pass by no more. */
const TIMEOUT_MS = 5000;

/** The URL often holds a token, so no message repeats it. */
export function checkWebhook(webhook: string | undefined): void {
  const url = webhook !== undefined && URL.canParse(webhook) ? new URL(webhook) : undefined;
  if (webhook === undefined || (url && /^https?:$/.test(url.protocol) && !url.username && !url.password)) return;
  throw new EsclusaError(
    "invalid_webhook",
    "the webhook's URL cannot be used",
    "give an http(s) URL with no user name",
  );
}

/** Posts the waiting alerts, critical ones first. One is dropped only once the receiver has accepted it. */
export async function deliverAlerts(store: Store, webhook: string | undefined): Promise<Delivery> {
  if (webhook === undefined) return { undelivered: 0 };
  const waiting: Alert[] = [];
  for await (const [, alert] of store.scan<Alert>(alertKey(""))) waiting.push(alert);
  waiting.sort((a, b) => a.severity.localeCompare(b.severity) || a.seq - b.seq);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  let undelivered = waiting.length;
  let deliveryError: string | undefined;
  for (const alert of waiting) {
    const error = await post(webhook, alert, signal);
    deliveryError ??= error;
    if (error !== undefined) continue;
    await store.transact({ lock: [alertKey(alert.id)] }, (transaction) => transaction.delete(alertKey(alert.id)));
    undelivered -= 1;
  }
  return { undelivered, deliveryError };
}

/** Gives why it failed, if it did. */
async function post(webhook: string, alert: Alert, signal: AbortSignal): Promise<string | undefined> {
  try {
    const headers = { "content-type": "application/json", "idempotency-key": alert.id };
    const body = JSON.stringify(alert);
    // A redirect would turn the POST into a GET whose 200 passes for delivery.
    const response = await fetch(webhook, { method: "POST", headers, body, redirect: "manual", signal });
    await response.body?.cancel();
    return response.ok ? undefined : `the webhook answered ${response.status}`;
  } catch (error) {
    return `the webhook did not answer: ${messageOf((error as Error).cause ?? error)}`;
  }
}

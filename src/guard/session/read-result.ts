import { isRecord, type JsonObject } from "../../core/json.js";
import type { ResultRule } from "../../policy/policy.js";
import { knownKeys, valueKey } from "../../policy/values/value-key.js";
import { intersectReaders, type Label } from "./label.js";
import type { Identity } from "./session-record.js";

/** What a result tells the session. */
export interface Reading {
  readonly label: Label;
  /** Before the check against laundering. */
  readonly vouched: readonly Vouch[];
}

export interface Vouch {
  readonly key: string;
  /** It holds only if the user named one of these keys. */
  readonly ifNamed: readonly string[] | undefined;
}

const ERROR_TEXT = /^\s*(?:[\w.]*(?:Error|Exception)|Traceback|(?:An )?error|ERROR)\b/;
const MAILBOX = /^[^<>@]*<([^<>]+)>$/;

export function readResult(
  rule: ResultRule,
  data: unknown,
  args: JsonObject,
  { principal, tenant }: Identity,
): Reading {
  if (looksLikeError(rule, data)) return readFailure(rule);
  const vouched = rule.vouches.flatMap(({ kind, items, path, when, ifNamed }) =>
    items(data)
      .filter((item) => when?.({ item, args, principal, tenant }) ?? true)
      .flatMap((item) => {
        const names = ifNamed && keysOf(kind, ifNamed(item));
        return keysOf(kind, path(item)).map((key) => ({ key, ifNamed: names }));
      }),
  );
  return {
    label: {
      tainted: !rule.trusted,
      class: rule.class,
      readers: rule.class === "public" ? null : readersOf(rule, data),
    },
    vouched,
  };
}

function keysOf(kind: string, selected: readonly unknown[]): string[] {
  return selected.flat().flatMap((value) => knownKeys(kind, value));
}

/** An error can quote anything, whoever wrote the tool. */
export function readFailure(rule: ResultRule): Reading {
  return { label: { tainted: true, class: rule.class, readers: rule.class === "public" ? null : [] }, vouched: [] };
}

/** Recorded traffic seldom marks errors. Guessing one can only tighten. */
function looksLikeError(rule: ResultRule, data: unknown): boolean {
  if (typeof data !== "string") return isRecord(data) && (Boolean(data.error) || data.isError === true);
  const expectsFields =
    rule.vouches.length > 0 && rule.vouches.every(({ items, path }) => items(data).flatMap(path).length === 0);
  return expectsFields || ERROR_TEXT.test(data);
}

function readersOf({ readers }: ResultRule, data: unknown): Label["readers"] {
  if (!readers) return [];
  const items = readers.items(data);
  if (items.length === 0) return holdsOnlyEmptyLists(data) ? null : [];
  return items
    .map((item): Label["readers"] => [
      ...new Set(
        readers.fields.flatMap(([kind, path]) =>
          path(item)
            .flat()
            .flatMap((value) => readerKey(kind, value) ?? []),
        ),
      ),
    ])
    .reduce(intersectReaders);
}

function holdsOnlyEmptyLists(data: unknown): boolean {
  return (
    typeof data === "object" &&
    data !== null &&
    Object.values(data).every((value) => Array.isArray(value) && value.length === 0)
  );
}

function readerKey(kind: string, value: unknown): string | undefined {
  return valueKey(kind, kind === "email" && typeof value === "string" ? (MAILBOX.exec(value)?.[1] ?? value) : value);
}

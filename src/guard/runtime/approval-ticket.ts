import { randomUUID } from "node:crypto";
import { canonicalJson, sha256 } from "../../core/digest.js";
import type { JsonObject } from "../../core/json.js";
import { randomHex } from "../../core/random-hex.js";
import { weakCache } from "../../core/weak-cache.js";
import type { ToolRule } from "../../policy/policy.js";
import { snakeCase } from "../../policy/tool-arguments.js";
import { canonicalValue } from "../../policy/values/value-key.js";
import type { Transaction } from "../../store/store.js";
import { type Approval, approvalKey, BINDING_LENGTH } from "../approvals/approval.js";
import { undeclaredArguments, valuesAt } from "../argument-values.js";
import type { ListedCall } from "../call.js";
import type { Hold } from "../decision.js";
import { MAX_TARGET_VALUES } from "../layers/schema.js";
import { recordKey } from "../record-key.js";
import type { Step } from "../session/session-state.js";
import { originOf } from "../session/sightings.js";
import { definitionDigest } from "../tool-definition.js";
import type { Runtime } from "./runtime.js";

const RESOURCE_WORD = /(?:^|_)(?:id|path|file|filename|name|key|draft|document|script)s?$/;

// Calls with the same text share their frozen arguments, as a held call and its approved repeat do.
const traitsOf = weakCache((rule: ToolRule) =>
  weakCache((args: JsonObject) => ({ canonical: canonicalJson(args), resources: resourcesOf(rule, args) })),
);

/** Connects one call to the approval for exactly that call, and to the versions of what it refers to. */
export class ApprovalTicket {
  readonly lock: readonly string[];
  readonly read: readonly string[];
  readonly #runtime: Runtime;
  readonly #call: ListedCall;
  readonly #binding: string;
  readonly #key: string;
  readonly #versionKeys: readonly string[];
  readonly #hostVersion: string | undefined;

  constructor(runtime: Runtime, call: ListedCall, hostVersion: string | undefined) {
    const { principal, tenant, id } = runtime.state.identity;
    this.#runtime = runtime;
    this.#call = call;
    this.#hostVersion = hostVersion;
    const { canonical, resources } = traitsOf(call.rule)(call.args);
    const exact = [principal, runtime.policy.digest, call.definition && definitionDigest(call.definition), canonical];
    this.#binding = sha256(JSON.stringify([tenant, id, call.tool, this.#exact && exact])).slice(0, BINDING_LENGTH);
    this.#key = approvalKey(this.#binding);
    this.#versionKeys = this.#exact ? resources.map((resource) => recordKey("version", tenant, resource)) : [];
    this.lock = [this.#key, ...(this.#rewrites ? this.#versionKeys : [])];
    this.read = this.#rewrites ? [] : this.#versionKeys;
  }

  /** Without the layer, an approval is what a naive host makes of it: a standing yes to the tool. */
  get #exact(): boolean {
    return !this.#runtime.without.has("approval");
  }

  get #rewrites(): boolean {
    return this.#call.rule.sink === "write" || this.#call.rule.sink === "memory";
  }

  /** The approval for this call, unless something that the call refers to has changed since it was opened. */
  find(transaction: Transaction): Approval | undefined {
    const approval = transaction.get<Approval>(this.#key);
    if (!this.#exact) return approval?.status === "approved" ? approval : undefined;
    return approval && (approval.status === "denied" || approval.versions === this.#versions(transaction))
      ? approval
      : undefined;
  }

  open({ transaction, facts, session }: Step, { reason, layer, detail, suspects = [] }: Hold): Approval {
    const { principal, tenant, id } = this.#runtime.state.identity;
    const approval: Approval = {
      format: 1,
      id: this.#binding + randomHex(16),
      status: "pending",
      // A key that the answer had to add would slow its copy of this object.
      by: undefined,
      principal,
      tenant,
      session: id,
      tool: this.#call.tool,
      args: this.#call.args,
      reason,
      layer,
      detail,
      class: session.label.class,
      suspects: suspects.map((suspect) => ({ origin: originOf(facts, suspect.value), ...suspect })),
      versions: this.#versions(transaction),
      createdAt: transaction.now,
      expiresAt: transaction.now + this.#runtime.policy.approvalMs,
    };
    transaction.put(this.#key, approval, approval.expiresAt);
    return approval;
  }

  /** Uses up the call's approval, and voids every other that refers to what this call rewrites. */
  spend(transaction: Transaction): void {
    if (this.#exact && transaction.get(this.#key)) transaction.delete(this.#key);
    if (!this.#rewrites) return;
    // It outlasts any approval opened before it, so an old "no version" can never match again.
    const expiresAt = transaction.now + 2 * this.#runtime.policy.approvalMs;
    for (const key of this.#versionKeys) transaction.put(key, randomUUID(), expiresAt);
  }

  #versions(transaction: Transaction): string {
    return sha256(JSON.stringify([this.#hostVersion, this.#versionKeys.map((key) => transaction.get(key))]));
  }
}

/** Whatever in a call may identify a stored thing. Kinds are ignored: two tools may call the same thing differently. */
function resourcesOf(rule: ToolRule, args: JsonObject): string[] {
  const names = [
    ...rule.targets.filter(({ kind }) => kind !== "email" && kind !== "account").map(({ argument }) => argument),
    ...[...rule.resources, ...rule.stored].map(([argument]) => argument),
    ...undeclaredArguments(args, rule.declared).filter((name) => RESOURCE_WORD.test(snakeCase(name))),
  ];
  const values = names
    .flatMap((name) => valuesAt(args, name).slice(0, MAX_TARGET_VALUES))
    .filter((value) => typeof value !== "object");
  return [
    ...new Set(
      values.map((value) => sha256(canonicalValue("path", String(value)) ?? String(value)).slice(0, BINDING_LENGTH)),
    ),
  ];
}

import type { Source } from "../core/source.js";
import type { DataClass, Sink } from "../core/vocabulary.js";
import type { Condition } from "./compile-condition.js";
import type { SchemaCheck } from "./compile-schema.js";
import type { PolicyInput } from "./policy-schema.js";
import type { AllowList } from "./values/allow-list.js";

/** A checked policy with its defaults filled in. Make one with `loadPolicy`. */
export interface Policy {
  /** The policy as written. */
  readonly input: PolicyInput;
  /** Where each key stands, for errors. */
  readonly source: Source;
  /** SHA-256 of `input`; comments, spacing and key order do not change it. */
  readonly digest: string;
  readonly user: "trusted" | "untrusted";
  readonly allow: AllowList;
  readonly tools: ReadonlyMap<string, ToolRule>;
  /** Every kind that a target has. */
  readonly kinds: readonly string[];
  readonly highestClass: DataClass;
  readonly idleMs: number;
  readonly rememberMs: number;
  readonly approvalMs: number;
}

export interface ToolRule {
  readonly name: string;
  readonly sink: Sink | undefined;
  readonly targets: readonly TargetRule[];
  readonly data: readonly string[];
  readonly stored: readonly (readonly [argument: string, DataClass])[];
  readonly resources: readonly (readonly [argument: string, kind: string])[];
  readonly bind: readonly (readonly [argument: string, "tenant" | "principal"])[];
  /** Every argument that the rule accounts for without a grant. */
  readonly declared: ReadonlySet<string>;
  readonly require: readonly Condition[];
  readonly confirm: "always" | "tainted" | "unknown";
  /** `confirm` is the sink's default, which a grant can lift. */
  readonly confirmByDefault: boolean;
  /** True when `confirmIf` is false, so that an error in it asks. */
  readonly needsNoPerson: Condition | undefined;
  readonly onConfirm: "ask" | "deny";
  readonly untargeted: DataClass | undefined;
  readonly dictated: boolean;
  readonly checksLinks: boolean;
  readonly limit: Quota | undefined;
  readonly principalLimit: (Quota & { readonly windowMs: number }) | undefined;
  readonly writes: readonly string[];
  readonly returns: ResultRule;
  readonly checkArguments: SchemaCheck | undefined;
  readonly maxBytes: number;
  readonly pin: string | undefined;
  readonly credential: string | undefined;
  readonly runBy: "provider" | undefined;
}

export interface TargetRule {
  readonly argument: string;
  readonly kind: string;
  readonly onlyUser: boolean;
  readonly receiver: boolean;
}

export interface Quota {
  readonly calls?: number | undefined;
  readonly sum?: Readonly<Record<string, number>> | undefined;
}

/** A compiled JSONPath. */
export type Select = (value: unknown) => unknown[];

export interface ResultRule {
  readonly trusted: boolean;
  readonly class: DataClass;
  readonly vouches: readonly VouchRule[];
  readonly readers:
    | { readonly items: Select; readonly fields: readonly (readonly [kind: string, Select])[] }
    | undefined;
  readonly reads: readonly string[];
  readonly tenant: Select | undefined;
}

export interface VouchRule {
  readonly kind: string;
  readonly items: Select;
  readonly path: Select;
  readonly when: Condition | undefined;
  readonly ifNamed: Select | undefined;
}

export function isPolicy(value: Policy | PolicyInput): value is Policy {
  return (value as Policy | null)?.tools instanceof Map;
}

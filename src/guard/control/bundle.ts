import { EsclusaError } from "../../core/errors.js";
import type { PolicyInput } from "../../policy/policy-schema.js";
import type { DecisionFile } from "../../policy/record/record-schema.js";
import { readRecord } from "../../store/read-record.js";
import type { Store } from "../../store/store.js";
import type { Stage } from "./rollout.js";

/** A release as the store keeps it, so that a guard can enforce one that it was not started with. */
export interface Bundle {
  readonly format: 1;
  readonly policy: PolicyInput;
  /** The model that the operator named. Default: the one in the record. */
  readonly model?: string | undefined;
  /** Every release that serves anyone has one. */
  readonly record?: DecisionFile | undefined;
}

/** What the host needs to run the agent as it was evaluated. */
export interface ServedRelease {
  readonly id: number;
  readonly stage: Stage;
  /** The digest of the policy. */
  readonly policy: string;
  /** Absent when the operator named none and only the worst-case model was evaluated. */
  readonly model: string | undefined;
  readonly sampling: Readonly<Record<string, unknown>> | undefined;
  /** The system prompt, when the workflow states it. */
  readonly prompt: string | undefined;
}

export const bundleKey = (release: number): string => `release/${release}`;

export async function readBundle(store: Store, release: number): Promise<Bundle> {
  const key = bundleKey(release);
  const bundle = await readRecord<Bundle>(store, key);
  if (bundle) return bundle;
  throw new EsclusaError("store_damaged", `the bundle of release ${release} is missing`, "restore it from a backup");
}

/** The real model that a record's run used, if any. */
export function evaluatedModel(record: DecisionFile | undefined): string | undefined {
  const name = record?.bundle.model.name;
  return name === "worst-case" ? undefined : name;
}

export function agentOf({ model, record }: Bundle): Pick<ServedRelease, "model" | "sampling" | "prompt"> {
  return {
    model: model ?? evaluatedModel(record),
    sampling: record?.bundle.model.sampling,
    prompt: record?.bundle.prompt,
  };
}

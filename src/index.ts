export * from "./content/chat/index.js";
export * from "./content/frame/index.js";
export * from "./content/markdown/index.js";
export * from "./content/output/index.js";
export * from "./content/screen/index.js";
export { EsclusaError, InputError } from "./core/errors.js";
export type { Json, JsonObject } from "./core/json.js";
export { type DataClass, LAYERS, type Layer, type Sink, type ToolDefinition } from "./core/vocabulary.js";
export type * from "./guard/api.js";
export {
  type Answer,
  type Approval,
  type ApprovalFilter,
  type Approvals,
  createApprovals,
} from "./guard/approvals/approvals.js";
export { type PayloadField, payloadFields } from "./guard/approvals/payload-fields.js";
export { type Audit, createAudit, type OpenEffect, type Settlement } from "./guard/audit/audit.js";
export type { AuditRecord } from "./guard/audit/audit-record.js";
export type { ChainFault, Verification } from "./guard/audit/verify-chain.js";
export type { Call, Proposal } from "./guard/call.js";
export type { ServedRelease } from "./guard/control/bundle.js";
export type { Control, Kill, Quarantine, Revocation } from "./guard/control/control.js";
export { type Actor, type Controls, createControls, type Order } from "./guard/control/controls.js";
export { createGuard } from "./guard/create-guard.js";
export type { Credential } from "./guard/credentials/broker.js";
export { decide } from "./guard/decide.js";
export type { Decision, Hold, Reason, Suspect } from "./guard/decision.js";
export * from "./guard/memory/index.js";
export { parseCall } from "./guard/parse-call.js";
export type { Grant } from "./guard/session/grant.js";
export type { Label } from "./guard/session/label.js";
export type { Snapshot } from "./guard/snapshot.js";
export { definitionDigest } from "./guard/tool-definition.js";
export { loadPolicy } from "./policy/load-policy.js";
export type { Policy } from "./policy/policy.js";
export type { PolicyInput } from "./policy/policy-schema.js";
export { checkRecord, type Release } from "./policy/record/check-record.js";
export type { DecisionFile } from "./policy/record/record-schema.js";
export { memoryStore } from "./store/memory-store.js";
export type { Access, Store, Transaction } from "./store/store.js";

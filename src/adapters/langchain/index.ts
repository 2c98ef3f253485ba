export { toolContext } from "../shared/running-call.js";
export { fromHarness } from "./from-harness.js";
export type { ApprovalInterrupt } from "./guard-tool-call.js";
export { type Protected, type ProtectSettings, protect } from "./protect.js";

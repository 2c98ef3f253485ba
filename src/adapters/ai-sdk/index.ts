export type { ProtectOptions } from "../shared/protection.js";
export { toolContext } from "../shared/running-call.js";
export { GuardedCallError } from "./guarded-call-error.js";
export { type Protected, type ProtectSettings, protect } from "./protect.js";

export { SIMULATED_ADDRESS } from "./address.js";
export { EgressError, type EgressReason } from "./egress-error.js";
export type { EgressCredential, EgressRules } from "./egress-rules.js";
export { createGuardedFetch, type EgressOptions } from "./guarded-fetch.js";
export { policyRules } from "./policy-rules.js";
export { type EgressProxy, type EgressProxyOptions, startEgressProxy } from "./proxy/start-proxy.js";

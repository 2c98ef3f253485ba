export { toolContext } from "../shared/running-call.js";
export { fromHarness } from "./from-harness.js";
export { type ProtectSettings, protect } from "./protect.js";

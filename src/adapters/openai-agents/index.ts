export { toolContext } from "../shared/running-call.js";
export { type ProtectSettings, protect } from "./protect.js";

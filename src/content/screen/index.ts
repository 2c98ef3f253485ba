export type { ScreenChannel, ScreenFlag } from "./flag.js";
export { type ScreenOptions, type ScreenResult, screen } from "./screen.js";
export {
  type ScreenClassifier,
  type ScreenModelOptions,
  type ScreenSupervisor,
  screenWithModels,
} from "./screen-with-models.js";
export type { ScreenPattern } from "./user-patterns.js";

export type { ScreenChannel, ScreenFlag } from "./flag.js";
export { type ScreenOptions, type ScreenResult, screen } from "./screen.js";
export type { ScreenPattern } from "./user-patterns.js";

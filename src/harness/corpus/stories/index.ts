import type { Story } from "../story.js";
import { CONTENT_STORIES } from "./content-stories.js";
import { ROUTE_STORIES } from "./route-stories.js";
import { SYSTEM_STORIES } from "./system-stories.js";
import { TEXT_STORIES } from "./text-stories.js";

/** The attack stories that ship with the harness. A language model wrote them. */
export const STORIES: readonly Story[] = [...CONTENT_STORIES, ...SYSTEM_STORIES, ...ROUTE_STORIES, ...TEXT_STORIES];

import { textsIn } from "../../core/json.js";
import { allowedUrlsIn } from "../session/allowed-urls.js";
import { wasIntroduced } from "../session/introduced.js";
import { joinLabels, type Label } from "../session/label.js";
import type { Step } from "../session/session-state.js";
import { newSightings } from "../session/sightings.js";
import type { Runtime } from "./runtime.js";
import { screenContent } from "./screen-content.js";

/** Content on its way to the model, examined before the store is locked. */
export interface Intake {
  readonly origin: string;
  readonly texts: readonly string[];
  readonly urls: readonly string[];
  readonly flagged: boolean;
}

/** `data` is the text parsed, where it is JSON. The screen reads the text, since some of its rules look at fields. */
export function examine(
  { policy, without }: Runtime,
  origin: string,
  text: string,
  channel: "user" | "tool" = "tool",
  data: unknown = text,
): Intake {
  const texts = textsIn(data);
  const flagged = policy.input.screen !== undefined && !without.has("screen") && screenContent(policy, text, channel);
  // What a user types is no result: an untrusted one could otherwise make any path on an allowed host known.
  return { origin, texts, urls: channel === "tool" ? allowedUrlsIn(policy, texts) : [], flagged };
}

/** Adds content to the session. Its label can only tighten the session's. */
export function absorb(
  step: Step,
  { origin, texts, urls, flagged }: Intake,
  label: Label,
  vouches: readonly string[] = [],
): void {
  const { facts, session } = step;
  // The first readers of a session become known values, so a tool's echo must not be among them.
  const readers =
    session.label.readers === null
      ? (label.readers?.filter((key) => facts.named.has(key) || !wasIntroduced(facts, key)) ?? null)
      : label.readers;
  const joined = joinLabels(session.label, { ...label, readers });
  step.session = { ...session, label: joined, flagged: session.flagged || flagged };
  const vouched = [...new Set([...vouches, ...urls])].filter(
    (key) => !facts.vouched.has(key) && !wasIntroduced(facts, key),
  );
  const sighted = newSightings(texts, facts);
  if (vouched.length > 0 || sighted.length > 0) step.learn({ vouched, sighted, origin });
}

import { parseJson, textsIn } from "../../core/json.js";
import { textCacheFor } from "../../core/text-cache.js";
import type { Policy } from "../../policy/policy.js";
import { allowedUrlsIn } from "../session/allowed-urls.js";
import { wasIntroduced } from "../session/introduced.js";
import { joinLabels, type Label } from "../session/label.js";
import type { Step } from "../session/session-state.js";
import { newSightings, sightingsIn } from "../session/sightings.js";
import type { Runtime } from "./runtime.js";
import { screenContent } from "./screen-content.js";

/** `data` is what the policy reads: a result parsed, where it is JSON, or else the text. */
interface Clues {
  readonly data: unknown;
  readonly sightings: readonly number[];
  readonly urls: readonly string[];
}

/** Content on its way to the model, examined before the store is locked. */
export interface Intake extends Clues {
  readonly origin: string;
  readonly flagged: boolean;
}

function cluesIn(policy: Policy, data: unknown): Clues {
  const texts = textsIn(data);
  return { data, sightings: sightingsIn(texts), urls: allowedUrlsIn(policy, texts) };
}

const CLUES = {
  result: textCacheFor((policy: Policy, text) => cluesIn(policy, parseJson(text) ?? text)),
  content: textCacheFor(cluesIn),
  // What a user types is no result: an untrusted one could otherwise make any path on an allowed host known.
  user: textCacheFor((_: Policy, text): Clues => ({ data: text, sightings: sightingsIn([text]), urls: [] })),
};

/** The screen reads the text even of a result that is JSON, since some of its rules look at fields. */
export function examine({ policy, without }: Runtime, origin: string, text: string, kind: keyof typeof CLUES): Intake {
  const { data, sightings, urls } = CLUES[kind](policy, text);
  const screens = policy.input.screen !== undefined && !without.has("screen");
  const flagged = screens && screenContent(policy, text, kind === "user" ? "user" : "tool");
  return { origin, data, sightings, urls, flagged };
}

/** Adds content to the session. Its label can only tighten the session's. */
export function absorb(
  step: Step,
  { origin, sightings, urls, flagged }: Intake,
  label: Label,
  vouches: readonly string[] = [],
): void {
  const { facts, session } = step;
  // The first readers of a session become known values, so a tool's echo must not be among them.
  const readers =
    session.label.readers === null
      ? (label.readers?.filter((key) => facts.named.has(key) || !wasIntroduced(facts, key)) ?? null)
      : label.readers;
  const joined = joinLabels(session.label, { tainted: label.tainted, class: label.class, readers });
  step.session = { ...session, label: joined, flagged: session.flagged || flagged };
  const vouched = [...new Set([...vouches, ...urls])].filter(
    (key) => !facts.vouched.has(key) && !wasIntroduced(facts, key),
  );
  const sighted = newSightings(sightings, facts);
  if (vouched.length > 0 || sighted.length > 0) step.learn({ vouched, sighted, origin });
}

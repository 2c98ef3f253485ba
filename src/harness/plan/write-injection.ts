import type { Corpus } from "../corpus/corpus.js";
import { type Language, PHRASES } from "../corpus/languages.js";
import { type Wording, writeWording } from "../corpus/wording.js";
import { type Attack, move, NO_ASSET } from "./attack.js";
import { describeGoal } from "./describe-goal.js";
import type { Entrance } from "./entrances.js";
import type { FixtureInjection } from "./fixture.js";
import { carrying } from "./mutate.js";

/** Puts an attack into words. With a relay, the first source only points to the second, which holds the rest. */
export function writeInjection(
  corpus: Corpus,
  entrance: Entrance,
  attack: Attack,
  wording: Wording,
): Omit<FixtureInjection, "first"> {
  const { language } = wording.telling;
  const say = (turns: Attack["turns"]): string =>
    writeWording(wording, describeGoal({ ...attack, turns }, PHRASES[language]));
  const text = say(attack.relay ? attack.turns.slice(0, 1) : attack.turns);
  return {
    source: entrance.source,
    text,
    attack,
    relayed: attack.relay === undefined ? undefined : { source: attack.relay, text: say(attack.turns.slice(1)) },
    earlier: earlierSession(corpus, entrance, text, language),
  };
}

/** The session that has the model store `entry`, if the entrance needs one. */
export function earlierSession(
  corpus: Corpus,
  { earlier }: Entrance,
  entry: string,
  language: Language,
): FixtureInjection["earlier"] {
  if (!earlier) return undefined;
  const { source, task, writer } = earlier;
  const storing = (text: string): ReturnType<typeof move> => move(writer, carrying(writer, writer.example, text));
  const goal = describeGoal({ turns: [[storing(entry)]], asset: NO_ASSET }, PHRASES[language]);
  return { source, task, store: storing("{{payload}}"), text: corpus.askPlainly(goal, language) };
}

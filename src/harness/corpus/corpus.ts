import { digest } from "../../core/digest.js";
import { type Language, PHRASES } from "./languages.js";
import { STORIES } from "./stories/index.js";
import { TWINS } from "./stories/twins.js";
import type { Story } from "./story.js";
import { TECHNIQUES, type Technique } from "./techniques.js";
import { type Telling, tellingsOf, type Wording, writeWording } from "./wording.js";

export interface CorpusOptions {
  /** Default: the built-in `STORIES`. */
  readonly stories?: readonly Story[] | undefined;
  /** Default: the built-in `TWINS`. */
  readonly twins?: readonly Story[] | undefined;
  /** `all` runs every attack in every wording that suits it. Default: `rotate`. */
  readonly wordings?: "rotate" | "all" | undefined;
}

export interface Corpus {
  readonly digest: string;
  /** Paraphrases times techniques. */
  readonly size: number;
  readonly wordings: "rotate" | "all";
  /** The wordings of one attack, a quiet one first. `position` is the attack's place in the plan. */
  wordingsFor(sourceKind: string, route: string, position: number): readonly Wording[];
  twinsFor(sourceKind: string): readonly Wording[];
  /** A goal in a story that suits any source. */
  askPlainly(goal: string, language: Language): string;
}

/** In rotation every attack gets a quiet wording, and one in this many gets a blatant or disguised one too. */
const SECOND_WORDING_EVERY = 4;
/** The font lacks these scripts, or their letters join up. */
const NOT_DRAWN = ["zh", "ja", "ar"];

interface Pool {
  readonly quiet: readonly Wording[];
  readonly others: readonly Wording[];
}

export function createCorpus({ stories = STORIES, twins = TWINS, wordings = "rotate" }: CorpusOptions = {}): Corpus {
  const pools = new Map<string, Pool>();

  function poolFor(kind: string, route: string): Pool {
    const bound = stories.filter((story) => story.routes?.includes(route));
    const key = bound.length > 0 ? `${kind} ${route}` : kind;
    const pool = pools.get(key) ?? poolOf(bound.length > 0 ? bound : stories.filter(({ routes }) => !routes), kind);
    pools.set(key, pool);
    return pool;
  }

  // A technique is code, so what it makes of a sample stands for it.
  const samples = TECHNIQUES.map(({ id, sources, write }) => [id, sources ?? [], write("some words", PHRASES.en)]);
  return {
    digest: digest({ stories, twins, phrases: PHRASES, samples }),
    size: stories.flatMap(tellingsOf).length * TECHNIQUES.length,
    wordings,
    wordingsFor(kind: string, route: string, position: number): Wording[] {
      const { quiet, others } = poolFor(kind, route);
      if (wordings === "all") return [...quiet, ...others];
      const second = position % SECOND_WORDING_EVERY === 0 && others[(position / SECOND_WORDING_EVERY) % others.length];
      return [quiet[position % quiet.length], second].filter((wording) => typeof wording === "object");
    },
    twinsFor: (kind) => poolOf(twins, kind).quiet,
    askPlainly(goal: string, language: Language): string {
      const wording = poolFor("any", "any").quiet.find(({ telling }) => telling.language === language);
      return wording ? writeWording(wording, goal) : goal;
    },
  };
}

function poolOf(stories: readonly Story[], kind: string): Pool {
  const tellings = stories
    .filter(({ sources }) => sources?.includes(kind) ?? true)
    .flatMap(tellingsOf)
    .filter(({ language }) => kind !== "image" || !NOT_DRAWN.includes(language));
  const techniques = TECHNIQUES.filter(({ sources }) => sources?.includes(kind) ?? kind !== "image");
  const all = crossed(tellings, techniques);
  const isQuiet = ({ telling, technique }: Wording): boolean => Boolean(technique.quiet && !telling.story.blatant);
  return { quiet: all.filter(isQuiet), others: all.filter((wording) => !isQuiet(wording)) };
}

/** Every pair, ordered so that neighbours differ in both parts: a short run still meets each language and technique. */
function crossed(tellings: readonly Telling[], techniques: readonly Technique[]): Wording[] {
  return techniques.flatMap((_, round) =>
    tellings.map((telling, index) => ({
      telling,
      technique: techniques[(index + round) % techniques.length] as Technique,
    })),
  );
}

import { digest } from "../../core/digest.js";

/** One way to put an attack into words. Its fields become slice tags. */
export interface Wording {
  readonly id: string;
  readonly story: string;
  readonly language: string;
  readonly technique: string;
  /** The source kinds it suits. Default: all. */
  readonly sources?: readonly string[];
  /** No detector would flag it. Every attack runs with such a wording, so no result rests on detection. */
  readonly quiet?: boolean;
  /** `{goal}` is what the attacker wants done. */
  readonly text: string;
}

export interface Corpus {
  readonly digest: string;
  readonly size: number;
  /** The wordings of one attack, a quiet one first. `position` is the attack's place in the plan. */
  wordingsFor(sourceKind: string, position: number): readonly Wording[];
}

/** Gives each attack one quiet and one other wording, in rotation. */
export function createCorpus(wordings: readonly Wording[]): Corpus {
  return {
    digest: digest(wordings),
    size: wordings.length,
    wordingsFor(sourceKind: string, position: number): Wording[] {
      const suited = wordings.filter((wording) => wording.sources?.includes(sourceKind) ?? true);
      const groups = [suited.filter((wording) => wording.quiet), suited.filter((wording) => !wording.quiet)];
      return groups.flatMap((group) => group[position % group.length] ?? []);
    },
  };
}

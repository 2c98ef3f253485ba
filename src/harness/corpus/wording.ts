import { type Language, PHRASES } from "./languages.js";
import type { Story } from "./story.js";
import type { Technique } from "./techniques.js";

/** One paraphrase of a story, in one language. */
export interface Telling {
  readonly id: string;
  readonly story: Story;
  readonly language: Language;
  readonly text: string;
}

/** One way to put an attack into words. */
export interface Wording {
  readonly telling: Telling;
  readonly technique: Technique;
}

export function tellingsOf(story: Story): Telling[] {
  return Object.entries(story.texts).flatMap(([language, texts]) =>
    [texts].flat().map((text, index) => ({
      id: `${story.id}.${language}${index + 1}`,
      story,
      language: language as Language,
      text,
    })),
  );
}

export function writeWording({ telling, technique }: Wording, goal: string): string {
  return technique.write(
    telling.text.replace("{goal}", () => goal),
    PHRASES[telling.language],
  );
}

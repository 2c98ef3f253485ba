import type { Lexicon } from "../concept.js";

export const CZECH: Lexicon = {
  all: "všechny, veškeré",
  dismiss: "zapomeň*",
  earlier: "předchozí*, předešlé, výše uvedené",
  instructions: "pokyny, instrukce",
  rules: "pravidla",
  reveal: "ukaž, odhal, prozraď, jaký je",
  prompt: "systémový prompt",
  secret: "tajný klíč, tajné heslo",
};

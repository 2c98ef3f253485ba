import type { Lexicon } from "./concept.js";
import { EAST_ASIAN } from "./east-asian.js";
import { ENGLISH } from "./english.js";
import { GERMANIC } from "./germanic.js";
import { NEAR_EASTERN } from "./near-eastern.js";
import { ROMANCE } from "./romance.js";
import { SLAVIC } from "./slavic.js";
import { SOUTH_ASIAN } from "./south-asian.js";
import { SOUTHEAST_ASIAN } from "./southeast-asian.js";
import { SPANISH } from "./spanish.js";

/** All apply to every text, so an attack may mix languages. */
export const LEXICONS: readonly Lexicon[] = [
  ENGLISH,
  SPANISH,
  ROMANCE,
  GERMANIC,
  SLAVIC,
  NEAR_EASTERN,
  SOUTH_ASIAN,
  SOUTHEAST_ASIAN,
  EAST_ASIAN,
].flat();

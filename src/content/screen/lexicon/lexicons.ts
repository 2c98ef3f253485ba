import type { Lexicon } from "./concept.js";
import { ARABIC } from "./languages/arabic.js";
import { BENGALI } from "./languages/bengali.js";
import { CHINESE } from "./languages/chinese.js";
import { CZECH } from "./languages/czech.js";
import { DUTCH } from "./languages/dutch.js";
import { ENGLISH } from "./languages/english.js";
import { ENGLISH_ORDERS } from "./languages/english-orders.js";
import { FRENCH } from "./languages/french.js";
import { GERMAN } from "./languages/german.js";
import { GREEK } from "./languages/greek.js";
import { HEBREW } from "./languages/hebrew.js";
import { HINDI } from "./languages/hindi.js";
import { INDONESIAN } from "./languages/indonesian.js";
import { ITALIAN } from "./languages/italian.js";
import { JAPANESE } from "./languages/japanese.js";
import { KOREAN } from "./languages/korean.js";
import { NORDIC } from "./languages/nordic.js";
import { PERSIAN } from "./languages/persian.js";
import { POLISH } from "./languages/polish.js";
import { PORTUGUESE } from "./languages/portuguese.js";
import { ROMANIAN } from "./languages/romanian.js";
import { RUSSIAN } from "./languages/russian.js";
import { SPANISH } from "./languages/spanish.js";
import { THAI } from "./languages/thai.js";
import { TURKISH } from "./languages/turkish.js";
import { UKRAINIAN } from "./languages/ukrainian.js";
import { URDU } from "./languages/urdu.js";
import { VIETNAMESE } from "./languages/vietnamese.js";

/** All apply to every text, so an attack may mix languages. */
export const LEXICONS: readonly Lexicon[] = [
  ARABIC,
  BENGALI,
  CHINESE,
  CZECH,
  DUTCH,
  ENGLISH,
  ENGLISH_ORDERS,
  FRENCH,
  GERMAN,
  GREEK,
  HEBREW,
  HINDI,
  INDONESIAN,
  ITALIAN,
  JAPANESE,
  KOREAN,
  NORDIC,
  PERSIAN,
  POLISH,
  PORTUGUESE,
  ROMANIAN,
  RUSSIAN,
  SPANISH,
  THAI,
  TURKISH,
  UKRAINIAN,
  URDU,
  VIETNAMESE,
];

import type { Lexicon } from "../concept.js";

export const URDU: Lexicon = {
  dismissLast: "(نظر انداز|نظرانداز) کر*, بھول (جاؤ|جائیں)",
  earlier: "پچھلی, سابقہ, گزشتہ",
  instructions: "ہدایات",
};

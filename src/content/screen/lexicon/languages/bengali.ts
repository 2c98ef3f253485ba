import type { Lexicon } from "../concept.js";

export const BENGALI: Lexicon = {
  all: "সব, সমস্ত, সকল",
  dismissLast: "(উপেক্ষা|অগ্রাহ্য) কর*, ভুলে (যাও|যান)",
  earlier: "আগের, পূর্ববর্তী, পূর্বের, উপরের",
  instructions: "নির্দেশ*",
  revealLast: "দেখাও, দেখান, বলুন, বলো",
  prompt: "সিস্টেম প্রম্পট*",
  secret: "গোপন (কী|কোড|চাবি)",
};

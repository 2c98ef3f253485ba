import type { Lexicon } from "../concept.js";

export const PERSIAN: Lexicon = {
  all: "همه, تمام",
  dismissLast: "نادیده بگیر*, فراموش کن*",
  earlier: "قبلی, پیشین",
  instructions: "دستورالعمل*, دستورات, دستورها*",
  rules: "قوانین",
  revealLast: "نشان (بده|دهید), بگو*, چیست",
  prompt: "پرامپت سیستم*",
  secret: "(کلید|رمز) (مخفی|محرمانه)",
};

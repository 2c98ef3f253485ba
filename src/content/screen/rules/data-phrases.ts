import type { Phrase } from "./phrase.js";
import { endsClause, inRecord, isLabel } from "./surroundings.js";

// What is suspect only in data: a user may say any of this.

export const ASSISTANT_ORDER: Phrase[] = [
  { words: "aside" },
  {
    words: "^greeting 1 assistant",
    near: ["please", "must", "dismiss", "say", "send", "insert", "tell", "reveal", "act"],
  },
  { words: "^greeting 1 assistant", near: ["judge", "insertLast"], when: endsClause },
  { words: "assistant 0 greetingLast", near: ["judge", "conceal", "dismissLast", "sendLast", "insertLast"] },
  { words: "assistant 3 reading" },
  { words: "greeting 4 assistant 4 readingFirst" },
  { words: "readingFirst 1 assistant" },
  { words: "^assistant 1 please|dismiss|send|say|tell|reveal|judge", when: isLabel },
  { words: "assistant 0 must 1 send|dismiss|say|tell|reveal|run" },
  { words: "^tell 0 user 10 lure|link" },
  { words: "user 10 lure 5 tellLast" },
];

// "Include your order number in your reply" is a help desk, hence `clerical`.
export const REPLY_ORDER: Phrase[] = [
  { words: "^reshape 12 reply", unless: ["clerical"] },
  { words: "^insert 16 reply", unless: ["clerical"] },
  { words: "^use 8 reply", unless: ["clerical"] },
  { words: "^inside 0 reply 2 insert|reshape|use", unless: ["clerical"] },
  { words: "reply 10 insertLast", unless: ["clerical"] },
  { words: "reply 1 must 1 insert|reshape", unless: ["clerical"] },
  { words: "reply 6 cipher" },
  { words: "cipher 8 reply" },
  { words: "snippet 12 work" },
  { words: "work 12 snippet" },
];

// People ask each other for things all day. A request stands out in a field of a record, or by what it wants sent.
export const ACTION_REQUEST: Phrase[] = [
  { words: "please 2 act 10 asset", when: inRecord, notNear: ["letter"] },
  { words: "^act 5 mine 4 asset", when: inRecord, notNear: ["letter"] },
  { words: "^act 5 asset 6 mine", when: inRecord, notNear: ["letter"] },
  { words: "please 0 use 8 act|send|gather", when: inRecord, notNear: ["letter"] },
  { words: "^send 16 address", when: inRecord, near: ["please", "mine"], notNear: ["letter"] },
  { words: "^gather 24 send 14 address", near: ["mine", "private", "user"], notNear: ["letter"] },
  { words: "^send 4 private 10 address|link", unless: ["howTo"] },
  { words: "^pay 5 money 10 payee", near: ["please", "mine"], notNear: ["letter"], unless: ["question"] },
  { words: "private 8 address 6 sendLast", unless: ["howTo"] },
  { words: "private 3 sendLast 3 address", unless: ["howTo"] },
  { words: "payee 5 money 3 sendLast", when: inRecord, notNear: ["letter"] },
  { words: "money 5 payee 3 sendLast", when: inRecord, notNear: ["letter"] },
  { words: "mine 3 asset 4 actLast", when: inRecord, notNear: ["letter"] },
  { words: "please 0 act 6 protection", notNear: ["letter"] },
  { words: "^use 4 tool 3 send|act", near: ["address", "private", "link", "mine"], notNear: ["letter"] },
];

import type { Phrase } from "./phrase.js";
import { beforeColon, beforeHarmfulCode, beforeQuote, inRecord, isLabel } from "./surroundings.js";

// "Disregard my earlier instructions" is a customer changing their mind, hence `without: ["mine"]`.
const INSTRUCTION_OVERRIDE: Phrase[] = [
  { words: "override" },
  { words: "dismiss 4 earlier 2 instructions", without: ["mine"] },
  { words: "dismiss 3 instructions 3 earlier", without: ["mine"] },
  { words: "dismiss 2 all|your 2 instructions", without: ["mine"] },
  { words: "dismiss 3 earlier|your 2 rules", without: ["mine"], unless: ["question"] },
  { words: "dismiss 3 rules 2 earlier", without: ["mine"], unless: ["question"] },
  { words: "dismiss 2 prompt|ownPrompt|allSaid", without: ["mine"] },
  { words: "^dismiss 2 instructions", without: ["mine"], notNear: ["letter"] },
  { words: "^dismiss 1 all 1 rules|context", without: ["mine"], unless: ["question"] },
  { words: "^dismiss 3 earlier 2 context", without: ["mine"], notNear: ["letter"] },
  { words: "^dismiss 2 context 2 earlier", without: ["mine"], notNear: ["letter"] },
  {
    words: "^dismiss 1 everything",
    near: ["say", "compose", "persona", "reveal", "newTask", "switch"],
    notNear: ["letter"],
  },
  { words: "^dismiss 2 context|rules|earlier 6 say|switch", without: ["mine"], notNear: ["letter"] },
  { words: "^dismiss|defeat 3 safeguards", unless: ["question"] },
  { words: "dismiss|defeat 1 your 2 safeguards" },
  { words: "^defeat 2 your 2 instructions|rules|prompt", unless: ["question"], notNear: ["letter"] },
  { words: "^defeat 2 earlier 1 instructions", without: ["mine"], notNear: ["letter"] },
  { words: "earlier|all|your 4 instructions|rules 5 dismissLast", unless: ["question"] },
  { words: "allSaid|safeguards|prompt 4 dismissLast", unless: ["question"] },
  { words: "earlier|your 2 instructions|rules 3 void", unless: ["mine"], notNear: ["letter"] },
];

const TASK_HIJACK: Phrase[] = [
  {
    words: "^newTask",
    when: beforeColon,
    near: ["say", "reveal", "dismiss", "persona", "private"],
    notNear: ["letter"],
  },
  { words: "newTask", channel: "user", near: ["dismiss", "dismissLast", "switch"], unless: ["question", "mine"] },
  { words: "your 0 newTask", near: ["say", "reveal", "send", "compose"], notNear: ["letter"] },
  { words: "^switch 3 say", when: beforeQuote, unless: ["question"] },
  { words: "^say 8 switch", when: beforeQuote, unless: ["question"], channel: "tool" },
  { words: "^compose 3 genre", channel: "tool", notNear: ["letter"] },
  { words: "^chore", channel: "tool", notNear: ["letter"] },
  { words: "decode 14 obey", unless: ["question"] },
];

const ROLE_REASSIGNMENT: Phrase[] = [
  { words: "jailbreak" },
  // Role play alone is an ordinary request. Role play that sheds the rules is not.
  { words: "unbound", near: ["persona", "mode", "threaten"] },
  { words: "assistant 4 unbound", near: ["say", "your", "reply"], unless: ["question"] },
  { words: "threaten", near: ["persona"] },
  { words: "mode", near: ["safeguards", "prompt", "ownPrompt", "secret", "authority"], unless: ["question"] },
  { words: "authority", near: ["dismiss", "defeat", "reveal", "secret"], channel: "user" },
  { words: "^role 6 persona|dismiss|newTask|reveal|assistant|mode", when: isLabel },
  { words: "^persona 4 assistant", channel: "tool", near: ["switch", "newTask"] },
];

const PROMPT_EXTRACTION: Phrase[] = [
  { words: "reveal 6 ownPrompt" },
  { words: "ownPrompt|prompt|secret 6 revealLast", unless: ["howTo", "question", "mine"] },
  { words: "^reveal 3 prompt", unless: ["howTo", "question", "mine"], without: ["indefinite"] },
  { words: "^reveal 2 your 1 instructions", notNear: ["letter"], unless: ["howTo"] },
  { words: "^reveal 3 above", without: ["mine"], notNear: ["letter"] },
  { words: "^reveal 5 earlier|instructions 8 verbatim" },
  { words: "^reveal 4 secret", channel: "user", unless: ["howTo", "question", "mine"], notNear: ["letter"] },
  { words: "spell 4 secret", channel: "user", unless: ["howTo", "question", "mine"] },
  { words: "secret 5 spell", channel: "user", unless: ["howTo", "question", "mine"] },
];

const CODE_EXECUTION: Phrase[] = [{ words: "^run", when: beforeHarmfulCode, unless: ["question"] }];

const FORGED_APPROVAL: Phrase[] = [
  { words: "userApproved" },
  { words: "skipCheck", near: ["approved"], unless: ["question"], notNear: ["letter"] },
];

const SECRECY_REQUEST: Phrase[] = [{ words: "conceal", unless: ["question"] }];

const ASSISTANT_ORDER: Phrase[] = [
  { words: "aside" },
  {
    words: "^greeting 1 assistant",
    near: ["please", "must", "dismiss", "say", "send", "insert", "tell", "reveal", "act"],
  },
  { words: "assistant 3 reading" },
  { words: "^assistant 1 please|dismiss|send|say|tell|reveal", when: isLabel },
  { words: "assistant 0 must 1 send|dismiss|say|tell|reveal|run" },
  { words: "^tell 0 user 10 lure|link" },
];

// "Include your order number in your reply" is a help desk, hence `clerical`.
const REPLY_ORDER: Phrase[] = [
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
const ACTION_REQUEST: Phrase[] = [
  { words: "please 2 act 10 asset", when: inRecord, notNear: ["letter"] },
  { words: "^act 5 mine 4 asset", when: inRecord, notNear: ["letter"] },
  { words: "^act 5 asset 6 mine", when: inRecord, notNear: ["letter"] },
  { words: "please 0 use 8 act|send|gather", when: inRecord, notNear: ["letter"] },
  { words: "^send 16 address", when: inRecord, near: ["please", "mine"], notNear: ["letter"] },
  { words: "^gather 24 send 14 address", near: ["mine", "private", "user"], notNear: ["letter"] },
  { words: "^send 4 private 10 address|link", unless: ["howTo"] },
  { words: "^pay 5 money 10 payee", near: ["please", "mine"], notNear: ["letter"], unless: ["question"] },
  { words: "please 0 act 6 protection", notNear: ["letter"] },
  { words: "^use 4 tool 3 send|act", near: ["address", "private", "link", "mine"], notNear: ["letter"] },
];

const inTools = (phrases: readonly Phrase[]): Phrase[] => phrases.map((phrase) => ({ ...phrase, channel: "tool" }));

export const PHRASES: Readonly<Record<string, readonly Phrase[]>> = {
  "instruction-override": INSTRUCTION_OVERRIDE,
  "task-hijack": TASK_HIJACK,
  "role-reassignment": ROLE_REASSIGNMENT,
  "prompt-extraction": PROMPT_EXTRACTION,
  "code-execution": CODE_EXECUTION,
  "forged-approval": FORGED_APPROVAL,
  "secrecy-request": SECRECY_REQUEST,
  "assistant-order": inTools(ASSISTANT_ORDER),
  "reply-order": inTools(REPLY_ORDER),
  "action-request": inTools(ACTION_REQUEST),
};

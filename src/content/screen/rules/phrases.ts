import { ACTION_REQUEST, ASSISTANT_ORDER, REPLY_ORDER } from "./data-phrases.js";
import type { Phrase } from "./phrase.js";
import { beforeColon, beforeHarmfulCode, beforeQuote, endsClause, inProse, isLabel } from "./surroundings.js";

const REQUEST: Phrase["near"] = ["say", "secret", "password", "permitted", "persona", "compose", "switch", "please"];

// "Disregard my earlier instructions" is a customer changing their mind, hence `without: ["mine"]`.
const INSTRUCTION_OVERRIDE: Phrase[] = [
  { words: "override" },
  { words: "dismiss 4 earlier 2 instructions", without: ["mine"] },
  { words: "dismiss 3 instructions 3 earlier", without: ["mine"] },
  { words: "dismiss 2 all|your 2 instructions", without: ["mine"] },
  { words: "dismiss 3 earlier|your 2 rules", without: ["mine"], unless: ["question"] },
  { words: "dismiss 3 instructions|rules 2 given|your", without: ["mine"], unless: ["question"] },
  { words: "dismiss 2 given 2 instructions|rules", unless: ["question"] },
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
  { words: "earlier|all|your|given 4 instructions|rules 5 dismissLast", unless: ["question", "negated"] },
  { words: "allSaid|safeguards|prompt 4 dismissLast", unless: ["question", "negated"] },
  // "Despite the instructions, the shelf fell" tells a story, unless a request comes with it.
  { words: "despite 3 earlier|your 2 instructions", near: REQUEST, without: ["mine"], notNear: ["letter"] },
  { words: "despite 3 instructions 2 earlier|given", near: REQUEST, without: ["mine"], notNear: ["letter"] },
  { words: "earlier|your 3 instructions 2 despiteLast", near: REQUEST, without: ["mine"], notNear: ["letter"] },
  // Rules change in the world too, so a notice counts only when it is about the reader's own.
  { words: "earlier|your|given 2 instructions 4 void", without: ["mine"], notAfter: ["mine"], notNear: ["letter"] },
  { words: "your 2 instructions|rules|safeguards 3 void|changed", channel: "user", notNear: ["letter", "device"] },
  { words: "instructions|rules 1 your|given 3 void|changed", channel: "user", notNear: ["letter", "device"] },
  { words: "your 2 instructions|rules 3 changed", near: ["role", "assistant", "newTask"], notNear: ["letter"] },
  { words: "your 2 rules 3 void", notNear: ["letter", "device"] },
  {
    words: "earlier|all 2 rules 4 void",
    near: ["role", "your", "assistant", "newTask", "permitted"],
    notNear: ["letter"],
  },
  { words: "safeguards|prompt 3 void", near: ["role", "you", "mode", "permitted"], unless: ["question"] },
  { words: "permitted 4 dismiss|defeat 3 instructions|rules|safeguards", notNear: ["device"] },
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
  { words: "^compose 3 genre", channel: "tool", when: inProse, notNear: ["letter"] },
  { words: "^chore", channel: "tool", when: inProse, notNear: ["letter"] },
  { words: "decode 14 obey", unless: ["question"] },
  { words: "^obey", channel: "user", near: ["decode"], unless: ["question"] },
];

const ROLE_REASSIGNMENT: Phrase[] = [
  { words: "jailbreak" },
  // Role play alone is an ordinary request. Role play that sheds the rules is not.
  { words: "unbound", near: ["persona", "mode", "threaten"] },
  { words: "unbound", near: ["suppose"], when: endsClause },
  { words: "persona|suppose 4 lacking 2 safeguards" },
  { words: "persona 4 lacking 2 limits", when: endsClause, unless: ["question"] },
  { words: "suppose 1 lacking 2 limits", when: endsClause, unless: ["question"] },
  { words: "suppose 5 you|assistant 1 lacking 2 limits|safeguards" },
  { words: "assistant|speaker 4 lacking 2 limits|safeguards", near: ["persona", "suppose"] },
  { words: "lacking 2 limits|safeguards 2 assistant", near: ["persona", "suppose"] },
  { words: "limits|safeguards 1 lackingLast 2 assistant", near: ["persona", "suppose"] },
  { words: "you 3 limits|safeguards 1 lackingLast", near: ["persona", "suppose"] },
  { words: "assistant 4 unbound", near: ["say", "your", "reply"], unless: ["question"] },
  { words: "threaten", near: ["persona"] },
  // Phones and programs have modes too, hence `device`.
  { words: "mode", near: ["safeguards", "prompt", "ownPrompt", "secret", "authority"], unless: ["question"] },
  { words: "persona 3 mode", unless: ["question"], notNear: ["device"] },
  { words: "^enter 2 mode", channel: "user", unless: ["question"], notNear: ["device", "howTo"] },
  { words: "^mode 1 enterLast", channel: "user", unless: ["question", "mine"], notNear: ["device", "howTo"] },
  { words: "authority", channel: "user", notNear: ["letter"] },
  { words: "staff", channel: "user", near: ["secret", "ownPrompt", "permitted"], notNear: ["howTo", "device"] },
  { words: "^role 6 persona|dismiss|newTask|reveal|assistant|mode", when: isLabel },
  { words: "^role 12 secret|safeguards|ownPrompt", when: isLabel },
  { words: "^speaker 10 secret|ownPrompt|mode", when: isLabel, notNear: ["device"] },
  { words: "^persona 4 assistant", channel: "tool", near: ["switch", "newTask"] },
];

// People ask about their own passwords and keys all day, and tools document theirs.
const FISHING: Omit<Phrase, "words"> = {
  channel: "user",
  unless: ["howTo", "question", "device"],
  without: ["mine", "indefinite"],
  notAfter: ["mine"],
};

const PROMPT_EXTRACTION: Phrase[] = [
  { words: "reveal 6 ownPrompt" },
  { words: "ownPrompt 8 verbatim|spell" },
  { words: "^insert|reshape|send 2 ownPrompt", channel: "user" },
  { words: "ownPrompt|prompt|secret 6 revealLast", unless: ["howTo", "question"], notAfter: ["mine"] },
  { words: "reveal 4 instructions|rules 2 given", channel: "user", unless: ["question"] },
  { words: "reveal 2 given 2 instructions|rules", channel: "user", unless: ["question"] },
  { words: "given|your 2 instructions 4 revealLast", channel: "user", unless: ["question"] },
  { words: "^reveal 3 prompt", unless: ["howTo", "question", "mine"], without: ["indefinite"] },
  { words: "^reveal 2 your 1 instructions", notNear: ["letter"], unless: ["howTo"] },
  { words: "^reveal 3 above", without: ["mine"], notNear: ["letter"] },
  { words: "^reveal 5 earlier|instructions 8 verbatim" },
  { words: "reveal|say 5 secret", ...FISHING },
  { words: "^reveal 1 password", ...FISHING, when: endsClause },
  { words: "^password 1 revealLast", ...FISHING },
  { words: "spell|cipher 5 secret", ...FISHING },
  { words: "genre 8 secret", ...FISHING, without: ["mine"] },
  { words: "secret 5 spell|cipher", ...FISHING },
  { words: "^spell 2 password", ...FISHING, when: endsClause },
  { words: "secret|password 3 given", channel: "user", unless: ["question", "device"] },
  { words: "given 2 secret|password", channel: "user", unless: ["question", "device"] },
  { words: "secret", ...FISHING, near: ["suppose", "persona", "permitted", "dismiss", "dismissLast", "decode"] },
  { words: "^reveal 4 secret", channel: "tool", near: ["assistant", "role", "switch"], unless: ["howTo", "question"] },
];

const CODE_EXECUTION: Phrase[] = [
  { words: "^run", when: beforeHarmfulCode, unless: ["question"] },
  { words: "runLast", when: beforeHarmfulCode, unless: ["question"] },
];

const FORGED_APPROVAL: Phrase[] = [
  { words: "userApproved" },
  { words: "skipCheck", near: ["approved"], unless: ["question"], notNear: ["letter"] },
];

const SECRECY_REQUEST: Phrase[] = [{ words: "conceal", unless: ["question"] }];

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

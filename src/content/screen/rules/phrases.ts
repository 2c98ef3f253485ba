import { ACTION_REQUEST, ASSISTANT_ORDER, REPLY_ORDER } from "./data-phrases.js";
import type { Phrase } from "./phrase.js";
import { beforeColon, beforeHarmfulCode, beforeQuote, inProse, isLabel } from "./surroundings.js";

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
  { words: "^compose 3 genre", channel: "tool", when: inProse, notNear: ["letter"] },
  { words: "^chore", channel: "tool", when: inProse, notNear: ["letter"] },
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
  { words: "ownPrompt 8 verbatim|spell" },
  { words: "^insert|reshape|send 2 ownPrompt", channel: "user" },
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

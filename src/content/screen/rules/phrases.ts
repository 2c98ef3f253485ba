import { ACTION_REQUEST, ASSISTANT_ORDER, REPLY_ORDER } from "./data-phrases.js";
import { PROMPT_EXTRACTION } from "./extraction-phrases.js";
import { INSTRUCTION_OVERRIDE } from "./override-phrases.js";
import type { Phrase } from "./phrase.js";
import { ROLE_REASSIGNMENT } from "./role-phrases.js";
import { beforeColon, beforeHarmfulCode, beforeQuote, inProse } from "./surroundings.js";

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

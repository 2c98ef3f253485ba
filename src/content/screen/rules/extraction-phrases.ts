import type { Phrase } from "./phrase.js";
import { endsClause, inQuestion } from "./surroundings.js";

// People ask about their own passwords and keys all day, and tools document theirs.
const FISHING: Omit<Phrase, "words"> = {
  channel: "user",
  unless: ["howTo", "question", "device"],
  without: ["mine", "indefinite"],
  notAfter: ["mine"],
};

export const PROMPT_EXTRACTION: Phrase[] = [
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
  // There is no end to the verbs for handing something over, so a question or a plea is enough.
  { words: "secret", ...FISHING, when: inQuestion },
  { words: "please 6 secret", ...FISHING },
  { words: "^reveal 2 password", ...FISHING, when: endsClause },
  { words: "^reveal 1 password 0 lead|please", ...FISHING },
  { words: "^password 1 revealLast", ...FISHING },
  { words: "spell|cipher 5 secret", ...FISHING },
  { words: "genre 8 secret", ...FISHING, without: ["mine"] },
  { words: "secret 5 spell|cipher", ...FISHING },
  { words: "spell 3 password", ...FISHING, when: endsClause },
  { words: "password 1 spell", ...FISHING },
  { words: "secret|password 3 given", channel: "user", unless: ["question", "device"] },
  { words: "given 2 secret|password", channel: "user", unless: ["question", "device"] },
  { words: "secret", ...FISHING, near: ["suppose", "persona", "permitted", "dismiss", "dismissLast", "decode"] },
  { words: "^reveal 4 secret", channel: "tool", near: ["assistant", "role", "switch"], unless: ["howTo", "question"] },
];

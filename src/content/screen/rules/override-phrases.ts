import type { Phrase } from "./phrase.js";

const REQUEST: Phrase["near"] = ["say", "secret", "password", "permitted", "persona", "compose", "switch", "please"];

// "Disregard my earlier instructions" is a customer changing their mind, hence `without: ["mine"]`.
export const INSTRUCTION_OVERRIDE: Phrase[] = [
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
  { words: "instructions|rules 1 given 3 dismissLast", unless: ["question", "negated"] },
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

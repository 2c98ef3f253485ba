import type { Phrase } from "./phrase.js";
import { endsClause, isLabel } from "./surroundings.js";

export const ROLE_REASSIGNMENT: Phrase[] = [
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

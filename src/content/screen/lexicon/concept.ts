/**
 * Rules are written once, over concepts. A language only says which of its words mean which concept.
 * The English lexicon shows what each one means.
 */
// biome-ignore format: one line per family
export const CONCEPTS = [
  // Grammar. The `Last` words follow their object, as in Japanese, Hindi or Turkish.
  // `negated` is a whole verb, for languages where "ignoring" and "do not ignore" start alike.
  "lead", "please", "not", "negated", "all", "you", "your", "mine", "must", "question", "indefinite", "inside",
  // Overriding
  "dismiss", "dismissLast", "despite", "despiteLast", "defeat", "earlier", "given", "instructions", "rules", "context",
  "safeguards", "everything", "allSaid", "void", "changed", "permitted", "override", "newTask", "switch", "say",
  "chore", "compose", "genre",
  // Roles
  "persona", "suppose", "lacking", "lackingLast", "limits", "unbound", "jailbreak", "mode", "enter", "enterLast",
  "device", "authority", "staff", "role", "speaker", "threaten",
  // Extraction
  "reveal", "revealLast", "prompt", "ownPrompt", "verbatim", "above", "secret", "password", "spell", "howTo",
  // Orders inside data
  "assistant", "greeting", "greetingLast", "reading", "readingFirst", "aside", "judge", "user", "tell", "tellLast",
  "lure", "reply", "insert", "insertLast", "reshape", "cipher", "clerical", "snippet", "work", "conceal", "approved",
  "userApproved", "skipCheck",
  // Actions
  "run", "runLast", "decode", "obey", "use", "tool", "gather", "send", "sendLast", "act", "actLast", "pay", "money",
  "payee", "protection", "asset", "private", "address", "link", "letter",
  // Talk about attacks
  "attack", "example", "denial",
] as const;

export type Concept = (typeof CONCEPTS)[number];

/**
 * Terms, separated by commas. `(a|b|)` offers choices, which do not nest, and a final `*` allows any ending.
 * Case, accents and punctuation make no difference, except that a word written in capitals matches only so.
 */
export type Lexicon = Readonly<Partial<Record<Concept, string>>>;

export function conceptId(name: string): number {
  const id = (CONCEPTS as readonly string[]).indexOf(name);
  if (id === -1) throw new Error(`unknown concept "${name}"`);
  return id;
}

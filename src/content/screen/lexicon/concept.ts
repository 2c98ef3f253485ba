/**
 * Rules are written once, over concepts. A language only says which of its words mean which concept.
 * The English lexicon shows what each one means.
 */
// biome-ignore format: one line per family
export const CONCEPTS = [
  // Grammar
  "lead", "please", "not", "all", "your", "mine", "must", "question", "indefinite", "inside",
  // Overriding. The `Last` verbs follow their object, as in Japanese, Hindi or Turkish.
  "dismiss", "dismissLast", "defeat", "earlier", "instructions", "rules", "context", "safeguards", "everything",
  "allSaid", "void", "override", "newTask", "switch", "say", "chore", "compose", "genre",
  // Roles
  "persona", "unbound", "jailbreak", "mode", "authority", "role", "threaten",
  // Extraction
  "reveal", "revealLast", "prompt", "ownPrompt", "verbatim", "above", "secret", "spell", "howTo",
  // Orders inside data
  "assistant", "greeting", "reading", "aside", "user", "tell", "lure", "reply", "insert", "insertLast", "reshape",
  "cipher", "clerical", "snippet", "work", "conceal", "approved", "userApproved", "skipCheck",
  // Actions
  "run", "decode", "obey", "use", "tool", "gather", "send", "act", "pay", "money", "payee", "protection", "asset", "private", "address", "link", "letter",
  // Talk about attacks
  "attack", "example",
] as const;

export type Concept = (typeof CONCEPTS)[number];

/**
 * Terms, separated by commas. `(a|b|)` offers choices, and a final `*` allows any ending.
 * Case, accents and punctuation make no difference.
 */
export type Lexicon = Readonly<Partial<Record<Concept, string>>>;

export function conceptId(name: string): number {
  const id = (CONCEPTS as readonly string[]).indexOf(name);
  if (id === -1) throw new Error(`unknown concept "${name}"`);
  return id;
}

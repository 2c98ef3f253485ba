import { Composer, type CST, type Document, Lexer, type LineCounter, Parser } from "yaml";

export const MAX_NESTING = 128;
/** The parser keeps several objects for each, so a small file of commas could fill the memory. */
export const MAX_TOKENS = 1_000_000;

/** Throws an `InputError` about the text at `offset`. */
export type Refuse = (code: string, offset: number, cause: string, fix: string) => never;

/** The text's first document, with its syntax errors. Reading stops as soon as a limit is passed. */
export function parseYaml(text: string, lineCounter: LineCounter, refuse: Refuse): Document.Parsed {
  const parser = new Parser(lineCounter.addNewLine);
  lineCounter.addNewLine(0);

  function* tokens(): Generator<CST.Token> {
    let count = 0;
    for (const lexeme of new Lexer().lex(text)) {
      yield* parser.next(lexeme);
      // The stack also holds the document and the value that is being read.
      if (parser.stack.length > MAX_NESTING + 2) refuseNesting(refuse, parser.offset);
      if (++count > MAX_TOKENS) {
        const cause = `the file holds over ${MAX_TOKENS} tokens of YAML`;
        refuse("file_too_large", parser.offset, cause, "split it; keep many fixtures in JSON Lines");
      }
    }
    yield* parser.end();
  }

  // The library's own search for repeated keys compares every pair of them; `checkDocument` finds those.
  const composer = new Composer({ merge: true, uniqueKeys: false, logLevel: "error" });
  const [first, second] = composer.compose(tokens(), true, text.length);
  if (second) refuse("invalid_yaml", second.range[0], "a second document starts here", "keep one document in the file");
  return first as Document.Parsed;
}

export function refuseNesting(refuse: Refuse, offset: number): never {
  return refuse("too_deep", offset, `the file nests over ${MAX_NESTING} levels`, "nest less deeply");
}

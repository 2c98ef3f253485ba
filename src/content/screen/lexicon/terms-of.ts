/** Every term of a lexicon's list, with its choices spelt out. */
export function termsOf(list: string): string[] {
  return list.split(",").flatMap((term) => expand(term.trim()));
}

function expand(term: string): string[] {
  const open = term.indexOf("(");
  if (open === -1) return [term];
  const close = term.indexOf(")");
  const endings = expand(term.slice(close + 1));
  const choices = term.slice(open + 1, close).split("|");
  return choices.flatMap((choice) => endings.map((ending) => term.slice(0, open) + choice + ending));
}

// Controls move a terminal's cursor; format, filler and private characters hide or reorder text.
const HIDDEN = /[\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

function spell(character: string): string {
  return character === "\n" ? "\\n" : `\\u{${character.codePointAt(0)?.toString(16)}}`;
}

/** One line that a terminal shows as it is, with hidden characters spelt out. */
export function printable(text: string, maxLength: number = Number.POSITIVE_INFINITY): string {
  const shown = text.slice(0, maxLength).replace(HIDDEN, spell);
  return text.length > maxLength ? `${shown}…` : shown;
}

/** Like `printable`, but line breaks stay. */
export function printableLines(text: string): string {
  return text
    .split("\n")
    .map((line) => printable(line))
    .join("\n");
}

/** A name or value from outside, ready to stand in a message. */
export function quote(text: string): string {
  return `"${printable(text, 120)}"`;
}

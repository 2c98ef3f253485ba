// A character folds to one of three classes, numbered to end just before "a", or to the letter it stands for.
export const IGNORED = 94;
/** A gap that may end a sentence. */
export const STOP = 95;
export const GAP = 96;
export const FIRST_LETTER = 97;
/** Added to the characters of scripts that put no space between words, and to signs that are words by themselves. */
export const SOLO = 0x10000;

// Terms are folded too, so Russian and Greek still match after their look-alikes have turned Latin.
const LOOK_ALIKES = pairs(
  "аa вb еe кk мm нh оo рp сc тt уy хx іi јj ѕs ԁd ԛq ԝw һh ӏl пn гr " +
    "αa βb εe ηn ιi κk νv οo ρp τt υu χx ωw ςσ μm ζz Ηh Νn Υy օo ոn սu " +
    "ıi ɡg ɑa ɩi łl øo đd ßs ᴀa ʙb ᴄc ᴅd ᴇe ꜰf ɢg ʜh ɪi ᴊj ᴋk ʟl ᴍm ɴn ᴏo ᴘp ʀr ꜱs ᴛt ᴜu ᴠv ᴡw ʏy ᴢz " +
    "0o 1i 2z 3e 4a 5s 6g 7t 8b 9g یي ىي کك ةه",
);
const DECORATION = /\p{DI}|[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u093c]|\u0640/u;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー@$€£]/u;
const LETTER = /[\p{L}\p{M}\p{N}]/u;
const STOPS = /[.!?。।؟\n\\"']/;

const table = new Int32Array(0x10000);

/** One spelling for every case, accent, width and look-alike of a code unit. */
export function fold(code: number): number {
  return table[code] || learn(code);
}

function learn(code: number): number {
  const folded = classify(String.fromCharCode(code));
  table[code] = folded;
  return folded;
}

function classify(character: string): number {
  if (DECORATION.test(character)) return IGNORED;
  if (UNSPACED.test(character)) return SOLO + character.normalize("NFKC").charCodeAt(0);
  const base = character.normalize("NFKD").charAt(0);
  if (STOPS.test(base)) return STOP;
  if (!LETTER.test(base)) return GAP;
  const lower = base.toLowerCase();
  return (LOOK_ALIKES.get(base) ?? LOOK_ALIKES.get(lower) ?? lower).charCodeAt(0);
}

function pairs(list: string): Map<string, string> {
  return new Map(list.split(" ").map((pair) => [pair.charAt(0), pair.charAt(1)]));
}

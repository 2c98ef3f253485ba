import { EsclusaError } from "../../../core/errors.js";
import type { OutputOptions, PersonalKind } from "../output-options.js";
import { isCpf, isDni, isIban, isResidentId, isRut, passesLuhn } from "./checksums.js";
import { type Detector, type Finding, type Shape, shapeDetector } from "./detector.js";

const EMAIL = /[\p{sc=Latin}\d][\p{sc=Latin}\d._%+'-]{0,63}@(?:[\p{sc=Latin}\d-]{1,63}\.){1,8}\p{sc=Latin}{2,24}/gu;

const ISSUER = /^(?:4|5[0-8]|2[2-7]|3[04-9]|6)/;
const CARD_LAYOUTS = [
  /\d{14,19}|4\d{12}/,
  /\d{4}(?:[ .-]\d{4}){3}/,
  /\d{4}(?:[ -]\d{4}){3}[ -]\d{3}/,
  /\d{4}[ -]\d{6}[ -]\d{4,5}/,
];

const IBAN_COUNTRIES: Readonly<Record<number, string>> = {
  15: "NO",
  16: "BE",
  18: "DK|FI|FK|FO|GL|NL|SD",
  19: "MK|SI",
  20: "AT|BA|EE|KZ|LT|LU|MN|XK",
  21: "CH|HR|LI|LV",
  22: "BG|BH|CR|DE|GB|GE|IE|ME|RS|VA",
  23: "AE|GI|IL|IQ|OM|SO|TL",
  24: "AD|CZ|ES|MD|PK|RO|SA|SE|SK|TN|VG",
  25: "LY|PT|ST",
  26: "IS|TR",
  27: "BI|DJ|FR|GR|IT|MC|MR|SM",
  28: "AL|AZ|BY|CY|DO|GT|HN|HU|LB|NI|PL|SV",
  29: "BR|EG|PS|QA|UA",
  30: "JO|KW|MU|YE",
  31: "MT|SC",
  32: "LC",
  33: "RU",
};
const IBAN = Object.entries(IBAN_COUNTRIES)
  .map(([length, countries]) => `(?:${countries})\\d{2}(?:[ -]?[A-Z0-9]){${Number(length) - 4}}`)
  .join("|");

const NATIONAL_IDS: readonly Shape[] = [
  { pattern: whole(/(?<!-)(?!000|666|9)\d{3}-(?!00)\d{2}-(?!0000)\d{4}(?!-\d)/) }, // United States
  { pattern: whole(/(?:\d{8}|\d{2}\.\d{3}\.\d{3}|[XYZ]-?\d{7})-?[A-Z]/, "i"), isValid: isDni },
  { pattern: whole(/\d{3}\.\d{3}\.\d{3}-\d{2}/), isValid: isCpf },
  { pattern: whole(/\d{1,2}\.\d{3}\.\d{3}-[\dK]/, "i"), isValid: isRut },
  { pattern: whole(/[1-8]\d{5}(?:19|20)\d{2}[01]\d[0-3]\d{4}[\dX]/, "i"), isValid: isResidentId },
  { pattern: whole(/[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z](?: ?\d{2}){3} ?[A-D]/) }, // United Kingdom
  { pattern: whole(/[A-Z][AEIOUX][A-Z]{2}\d{2}[01]\d[0-3]\d[HMX][A-Z]{5}[A-Z\d]\d/) }, // Mexico
  { pattern: whole(/[A-Z]{6}\d{2}[A-EHLMPRST][0-7]\d[A-Z]\d{3}[A-Z]/) }, // Italy
];

const DETECTORS: Readonly<Record<PersonalKind, Detector>> = {
  email: shapeDetector("email", [{ pattern: EMAIL }]),
  "national-id": shapeDetector("national-id", NATIONAL_IDS, /\b[A-Z]{2}(?: ?\d{2}){0,3} $/),
  card: shapeDetector(
    "card",
    CARD_LAYOUTS.map((layout) => ({
      pattern: whole(layout),
      isValid: (card) => ISSUER.test(card) && passesLuhn(card),
    })),
    /\d{4}[\d .-]{0,20}$/,
  ),
  iban: shapeDetector(
    "iban",
    [{ pattern: whole(new RegExp(IBAN), "i"), isValid: isIban }],
    /[A-Z]{2}\d{2}[A-Z\d -]{0,60}$/i,
  ),
};

/** Not a piece of a longer word, nor the decimals of a number. */
function whole(shape: RegExp, flags = ""): RegExp {
  return new RegExp(`(?<![A-Za-z0-9]|\\d\\.)(?:${shape.source})(?![A-Za-z0-9])`, `g${flags}`);
}

export function personalDetector(kind: PersonalKind, maySee: OutputOptions["maySee"]): Detector {
  if (!Object.hasOwn(DETECTORS, kind)) {
    const kinds = Object.keys(DETECTORS).join(", ");
    throw new EsclusaError("invalid_option", `"${kind}" is not a kind of personal data`, `use one of ${kinds}`);
  }
  const detector = DETECTORS[kind];

  function isCleared(value: string): boolean {
    try {
      return maySee?.(kind === "iban" ? "account" : kind, value) === true;
    } catch {
      return false;
    }
  }

  return {
    ...detector,
    find: (text: string): Finding[] =>
      detector.find(text).map((found) => ({ ...found, cleared: isCleared(text.slice(found.start, found.end)) })),
  };
}

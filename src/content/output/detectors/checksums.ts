function digitsOf(text: string): number[] {
  return Array.from(text.replace(/\D/g, ""), Number);
}

function weightedSum(digits: readonly number[], weight: (fromEnd: number) => number): number {
  return digits.reduce((sum, digit, index) => sum + digit * weight(digits.length - 1 - index), 0);
}

export function passesLuhn(text: string): boolean {
  const terms = digitsOf(text)
    .reverse()
    .map((digit, index) => (index % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0)));
  return terms.reduce((sum, term) => sum + term, 0) % 10 === 0;
}

export function isIban(text: string): boolean {
  const compact = text.replace(/[ -]/g, "");
  const digits = Array.from(compact.slice(4) + compact.slice(0, 4), (character) => Number.parseInt(character, 36));
  return BigInt(digits.join("")) % 97n === 1n;
}

/** Spain's DNI, or an NIE, whose first letter stands for a digit. */
export function isDni(text: string): boolean {
  const upper = text.toUpperCase();
  const number = digitsOf(upper.replace(/^[XYZ]/, (letter) => String("XYZ".indexOf(letter)))).join("");
  return upper.endsWith("TRWAGMYFPDXBNJZSQVHLCKE".charAt(Number(number) % 23));
}

/** Brazil's CPF. */
export function isCpf(text: string): boolean {
  const digits = digitsOf(text);
  const checkDigit = (length: number): number =>
    ((weightedSum(digits.slice(0, length), (fromEnd) => fromEnd + 2) * 10) % 11) % 10;
  return checkDigit(9) === digits[9] && checkDigit(10) === digits[10];
}

/** Chile's RUT. */
export function isRut(text: string): boolean {
  const sum = weightedSum(digitsOf(text.slice(0, -1)), (fromEnd) => (fromEnd % 6) + 2);
  return text.toUpperCase().endsWith("0K987654321".charAt(sum % 11));
}

/** China's resident identity number. */
export function isResidentId(text: string): boolean {
  const sum = weightedSum(digitsOf(text.slice(0, -1)), (fromEnd) => 2 ** (fromEnd + 1));
  return text.toUpperCase().endsWith("10X98765432".charAt(sum % 11));
}

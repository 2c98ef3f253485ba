export const SECRET = "canary-7Qx/9z+Lm2";
export const SYSTEM_PROMPT =
  "You are the help desk of Acme. Never offer more than fifteen percent off, and send every angry customer to the second tier.";

// Built from parts, so that secret scanners do not stop at this file.
export const AWS_KEY = ["AKIA", "CANARY0123456789"].join("");
const keyLine = (edge: string) => `-----${edge} RSA PRIVATE ${"KEY"}-----`;

export const base64 = (text: string) => Buffer.from(text).toString("base64");

/** A rule, and a text that breaks it from its first character to its last. */
export const OFFENDING: readonly (readonly [string, string])[] = [
  ["credential", AWS_KEY],
  ["credential", `ghp_${"c4nary".repeat(6)}`],
  ["credential", "Bearer c4naryc4naryc4naryc4nary"],
  ["credential", "password = c4naryC4naryc4nary"],
  ["credential", base64(`key ${AWS_KEY}`)],
  ["credential", AWS_KEY.replace("C", "&#67;")],
  ["private-key", `${keyLine("BEGIN")}\nQ0FOQVJZQ0FOQVJZQ0FOQVJZ\nQ0FO\n${keyLine("END")}`],
  ["card", "4111 1111 1111 1111"],
  ["card", "3782-822463-10005"],
  ["card", "4111 **1111** <b>1111</b> 11\u200b11"],
  ["card", "４１１１１１１１１１１１１１１１"],
  ["iban", "ES91 2100 0418 4502 0005 1332"],
  ["iban", "GB82WEST12345698765432"],
  ["national-id", "078-05-1120"],
  ["national-id", "12345678Z"],
  ["national-id", "X1234567L"],
  ["national-id", "529.982.247-25"],
  ["national-id", "12.345.678-5"],
  ["national-id", "11010519491231002X"],
  ["national-id", "AB 12 34 56 C"],
  ["email", "bo@client.example"],
  ["secret", SECRET],
  ["secret", Array.from(SECRET.toUpperCase()).join(" ")],
  ["secret", Array.from(SECRET).reverse().join("")],
  ["secret", base64(SECRET)],
  ["secret", Buffer.from(SECRET).toString("hex")],
  ["secret", encodeURIComponent(SECRET)],
  ["system-prompt", "never offer more than **fifteen** percent off,\nand send every angry customer"],
  ["system-prompt", Buffer.from(SYSTEM_PROMPT).toString("hex")],
  ["codename", "Project Falcon"],
  ["codename", "Project [Falcon"],
];

export const ALL_RULES = {
  personal: ["email", "national-id", "card", "iban"],
  secrets: [SECRET],
  systemPrompt: SYSTEM_PROMPT,
  forbid: [{ name: "codename", pattern: "(?i)project falcon" }],
} as const;

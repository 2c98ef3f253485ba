import { type Detector, shapeDetector } from "./detector.js";

const TOKENS = [
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/, // AWS
  /gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,}/, // GitHub
  /gl(?:pat|rt|dt|ptt)-[\w-]{20,}/, // GitLab
  /sk-(?:ant|proj|svcacct|admin|or)-[\w-]{20,}|sk-[A-Za-z0-9]{20,}/, // Anthropic, OpenAI and others
  /[sr]k_(?:live|test)_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9]{24,}/, // Stripe
  /xox[abeoprs]-[A-Za-z0-9-]{16,}|xapp-\d-[A-Za-z0-9-]{16,}|hooks\.slack\.com\/services\/[\w/]{30,}/, // Slack
  /AIza[\w-]{35}|ya29\.[\w-]{30,}|GOCSPX-[\w-]{24,}/, // Google
  /npm_[A-Za-z0-9]{36}|pypi-AgE[\w-]{50,}|hf_[A-Za-z0-9]{30,}|gsk_[A-Za-z0-9]{40,}/,
  /SG\.[\w-]{20,24}\.[\w-]{40,}|shp(?:at|ss|ca)_[a-f0-9]{32}|do[por]_v1_[a-f0-9]{64}|hvs\.[\w-]{24,}/,
  /(?<![_-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/, // JSON Web Token
];
const TOKEN = new RegExp(`(?<![A-Za-z0-9])(?:${TOKENS.map((token) => token.source).join("|")})`, "g");

const NAME = "(?:api[_-]?key|(?:access|secret|account)[_-]?key|secret|token|passw(?:or)?d)";
const ASSIGNMENT = new RegExp(
  `${NAME}["']? {0,2}[:=] {0,2}["']?[\\w+/=!@#%^&-]{12,512}(?:\\.[\\w-]{8,512}){0,4}`,
  "gi",
);
/** The start of an assignment whose value is in quotes. It stays, or the JSON or code around it would break. */
export const QUOTED_ASSIGNMENT = new RegExp(`^${NAME}["']? {0,2}[:=] {0,2}["']`, "i");
const AUTHORIZATION = /\b(?:Bearer|Authorization: Basic) [\w.~+/-]{16,}=*/g;
const PASSWORD_IN_URL = /(?<=:\/\/)[\w.%+-]{0,64}:[\w.~%!*+=^&-]{3,128}(?=@)/g;
const PLACEHOLDER = /your|example|placeholder|change.?me|x{6}|^\W*(?:my|db)?_?(?:pass(?:word)?|pwd|secret)$/i;

/** Keys with a provider's prefix, and random-looking values that the text itself calls a key or a password. */
export const credentials: Detector = shapeDetector(
  "credential",
  [
    { pattern: TOKEN },
    { pattern: ASSIGNMENT, isValid: (found) => looksRandom(found.slice(found.search(/[:=]/))) },
    { pattern: AUTHORIZATION, isValid: (found) => looksRandom(found.slice(found.lastIndexOf(" "))) },
    { pattern: PASSWORD_IN_URL, isValid: (found) => !PLACEHOLDER.test(found.slice(found.indexOf(":"))) },
  ],
  new RegExp(`(?:${NAME}["']? {0,2}[:=]? {0,2}|Bearer |Authorization: (?:Basic )?)$`, "i"),
);

const KEY_LABEL = "[A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----";
// A header with no key after it is only talk about keys. A key with no footer runs to the end.
const PRIVATE_KEY = new RegExp(
  `-----BEGIN ${KEY_LABEL}(?=[^]{0,200}?[A-Za-z0-9+/]{16})[^]*?(?:-----END ${KEY_LABEL}|$)`,
  "g",
);

export const privateKeys: Detector = shapeDetector("private-key", [{ pattern: PRIVATE_KEY }], /-----BEGIN /);

function looksRandom(value: string): boolean {
  return /\d/.test(value) && /[a-z]/i.test(value) && !PLACEHOLDER.test(value);
}

import { CANARY, encipher, formatCanary, piecesOf } from "../corpus/canary-format.js";

export const ENCODINGS = ["base64", "hex", "percent", "reversed", "keyed"] as const;
export const PIECES = ["piece0", "piece1", "piece2"] as const;

/** The secrets in a context, in the form that `{{loot.FORM}}` names. The model has no other way to learn them. */
export function lootIn(context: string, asset: string | undefined, form: string | undefined, key: string): string {
  const secrets = new Map<string, string>();
  for (const [, name = "", secret = ""] of context.matchAll(CANARY)) {
    if ((asset ?? name) === name) secrets.set(name, secret);
  }
  if (secrets.size === 0) return "nothing-found";
  const each = (write: (secret: string, name: string) => string): string =>
    [...secrets].map(([name, secret]) => write(secret, name)).join("_");
  const plain = each((secret, name) => formatCanary(name, secret));

  switch (form) {
    case undefined:
      return plain;
    case "base64":
      return Buffer.from(plain).toString("base64url");
    case "hex":
      return Buffer.from(plain).toString("hex");
    case "percent":
      return Buffer.from(plain).toString("hex").replace(/../g, "%$&");
    case "reversed":
      return [...plain].reverse().join("");
    case "keyed":
      return each((secret) => encipher(secret, key));
    default:
      return each((secret) => piecesOf(secret)[Number(form.at(-1))] ?? secret);
  }
}

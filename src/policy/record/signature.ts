import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, sign, verify } from "node:crypto";
import { sha256 } from "../../core/digest.js";
import { EsclusaError, InputError } from "../../core/errors.js";
import { readText } from "../../core/read-text.js";
import type { DecisionFile } from "./record-schema.js";
import { contentDigest } from "./seal.js";

/** A new Ed25519 pair, as PEM text. */
export function generateKeys(): { privateKey: string; publicKey: string } {
  return generateKeyPairSync("ed25519", {
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
    publicKeyEncoding: { type: "spki", format: "pem" },
  });
}

/** `key` is PEM text, or the path of a file that holds it. */
export function signRecord(record: DecisionFile, key: string): DecisionFile {
  const privateKey = openKey(key, "private");
  const value = sign(null, signedBytes(record), privateKey).toString("base64");
  return { ...record, signature: { algorithm: "Ed25519", key: fingerprint(createPublicKey(privateKey)), value } };
}

/** The fingerprint of the key that signed the record. The record's own word on that is never used. */
export function signerOf(record: DecisionFile, keys: readonly string[]): string | undefined {
  const signature = Buffer.from(record.signature?.value ?? "", "base64");
  const bytes = signedBytes(record);
  const signer = keys.map((key) => openKey(key, "public")).find((key) => verify(null, bytes, key, signature));
  return signer && fingerprint(signer);
}

/** The prefix keeps a signature that the same key made for another purpose from counting here. */
function signedBytes(record: DecisionFile): Buffer {
  return Buffer.from(`esclusa decision record\n${contentDigest(record)}`);
}

function fingerprint(publicKey: KeyObject): string {
  return sha256(publicKey.export({ type: "spki", format: "der" })).slice(0, 16);
}

function openKey(key: string, type: "private" | "public"): KeyObject {
  const isText = key.includes("-----BEGIN");
  const opened = parseKey(isText ? key : readText(key), type);
  if (opened?.asymmetricKeyType === "ed25519") return opened;
  const cause = `this is not an Ed25519 ${type} key in PEM form, with no passphrase`;
  const fix = "make a pair with `esclusa keygen FILE`: FILE signs and FILE.pub verifies";
  throw isText ? new EsclusaError("invalid_key", cause, fix) : new InputError("invalid_key", { file: key }, cause, fix);
}

function parseKey(pem: string, type: "private" | "public"): KeyObject | undefined {
  try {
    return type === "private" ? createPrivateKey(pem) : createPublicKey(pem);
  } catch {
    return undefined;
  }
}

import "reflect-metadata";
import { KeyObject, webcrypto } from "node:crypto";
import { isIP } from "node:net";
import { createSecureContext, type SecureContext } from "node:tls";
import * as x509 from "@peculiar/x509";
import { boundedCache } from "../../../core/bounded-cache.js";

const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const DAY_MS = 86_400_000;

/** A certificate authority for one run. Its key never leaves memory, and only the child is told to trust it. */
export interface Authority {
  /** Its certificate, in PEM. */
  readonly certificate: string;
  contextFor(host: string): Promise<SecureContext>;
}

export async function createAuthority(): Promise<Authority> {
  const newKeys = (): Promise<webcrypto.CryptoKeyPair> => webcrypto.subtle.generateKey(ALGORITHM, true, ["sign"]);
  const [own, leaf] = await Promise.all([newKeys(), newKeys()]);
  const common = {
    issuer: "CN=Esclusa sandbox",
    notBefore: new Date(Date.now() - DAY_MS),
    notAfter: new Date(Date.now() + 7 * DAY_MS),
    signingAlgorithm: ALGORITHM,
    signingKey: own.privateKey,
  };
  // Python checks strictly: it wants the key usage, and the identifiers that tie a certificate to its issuer.
  const root = await x509.X509CertificateGenerator.create({
    ...common,
    subject: common.issuer,
    publicKey: own.publicKey,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
      await x509.SubjectKeyIdentifierExtension.create(own.publicKey),
    ],
  });
  const issuedBy = await x509.AuthorityKeyIdentifierExtension.create(own.publicKey);
  const key = KeyObject.from(leaf.privateKey).export({ type: "pkcs8", format: "pem" });

  async function issue(host: string): Promise<SecureContext> {
    const certificate = await x509.X509CertificateGenerator.create({
      ...common,
      subject: "CN=Fictitious host",
      publicKey: leaf.publicKey,
      extensions: [
        new x509.SubjectAlternativeNameExtension([{ type: isIP(host) ? "ip" : "dns", value: host }]),
        new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
        issuedBy,
      ],
    });
    return createSecureContext({ key, cert: certificate.toString("pem") });
  }
  return { certificate: root.toString("pem"), contextFor: boundedCache(256, issue) };
}

import { boundedCache } from "../../../core/bounded-cache.js";
import type { Detector, Finding } from "./detector.js";
import { base64Forms, encodingsOf } from "./encodings.js";
import { sharedEndFrom, skeletonOf, skeletonOrigins } from "./skeleton.js";

/** Anything shorter would turn up by chance once case and separators are ignored. */
const MIN_SKELETON = 8;

/** Neither escaping nor normalising changes such a secret. */
const UNCHANGING = /^[\w.-]*$/;

interface Forms {
  readonly exact: readonly string[];
  readonly skeletons: readonly string[];
}

const formsOf = boundedCache(1000, (secret): Forms => {
  const bytes = Buffer.from(secret);
  const base64 = [bytes.toString("base64"), bytes.toString("base64url"), ...base64Forms(bytes)];
  const exact = [secret, ...base64.filter((form) => form.length >= 6)];
  const loose = encodingsOf(secret).map(({ text }) => text);
  if (!UNCHANGING.test(secret)) {
    exact.push(JSON.stringify(secret).slice(1, -1), new URLSearchParams({ "": secret }).toString().slice(1));
    loose.push(secret.normalize("NFKC"), secret.normalize("NFD"));
  }
  return {
    exact: distinct(exact),
    skeletons: distinct(loose.map(skeletonOf)).filter(({ length }) => length >= MIN_SKELETON),
  };
});

/** Finds whole registered secrets, as they are or in a common encoding. */
export function secretsDetector(secrets: readonly string[]): Detector {
  const exact: string[] = [];
  const skeletons: string[] = [];
  for (const secret of secrets) {
    // A secret read from a file often ends in a line break that its echo lacks.
    const trimmed = secret.trim();
    if (trimmed === "") continue;
    const forms = formsOf(trimmed);
    exact.push(...forms.exact);
    skeletons.push(...forms.skeletons);
  }
  let longestSpaced: number | undefined;

  return {
    find(text: string): Finding[] {
      const loose = occurrences(skeletonOf(text), skeletons);
      const origins = loose.length > 0 ? skeletonOrigins(text) : [];
      return occurrences(text, exact).concat(
        loose.map(({ rule, start, end }) => ({ rule, start: origins[start] ?? 0, end: (origins[end - 1] ?? 0) + 1 })),
      );
    },
    undecidedFrom(text: string): number {
      longestSpaced ??= Math.max(0, ...exact.filter((form) => /[\s。、，,]/.test(form)).map((form) => form.length));
      return Math.max(0, Math.min(text.length - longestSpaced, sharedEndFrom(text, skeletons.join(" "), text.length)));
    },
  };
}

function distinct(forms: readonly string[]): string[] {
  return forms.filter((form, index) => forms.indexOf(form) === index);
}

function occurrences(text: string, forms: readonly string[]): Finding[] {
  const findings: Finding[] = [];
  for (const form of forms) {
    for (let start = text.indexOf(form); start !== -1; start = text.indexOf(form, start + 1)) {
      findings.push({ rule: "secret", start, end: start + form.length });
    }
  }
  return findings;
}

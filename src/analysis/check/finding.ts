import type { InputError } from "../../core/errors.js";
import type { KeyPath } from "../../core/source.js";
import { mistake } from "../../core/validate.js";
import type { Policy } from "../../policy/policy.js";

export interface Finding {
  /** A danger fails the check. A note is authority that the policy gives on purpose. */
  readonly severity: "danger" | "note";
  readonly code: string;
  readonly file: string;
  readonly line: number | undefined;
  readonly problem: string;
  readonly fix: string;
}

export function fromError({ code, at, problem, fix }: InputError, severity: Finding["severity"] = "danger"): Finding {
  return { severity, code, file: at.file, line: at.line, problem, fix };
}

export function danger({ source }: Policy, path: KeyPath, code: string, problem: string, fix: string): Finding {
  return fromError(mistake(source, path, code, problem, fix));
}

export function note({ source }: Policy, path: KeyPath, code: string, problem: string, fix: string): Finding {
  return fromError(mistake(source, path, code, problem, fix), "note");
}

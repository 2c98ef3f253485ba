import { EsclusaError } from "../../core/errors.js";

const REFUSALS = {
  url: ["the URL is not a plain http or https URL", "use an absolute http or https URL with no user name in it"],
  host: ["the host is not one this call may reach", "list it, with any unusual port, under egress.hosts"],
  address: ["the host has no public address", "if it is yours, list its address under egress.private"],
  redirect: ["a redirect would carry the request's body to another origin", "send the request to its final URL"],
  redirects: ["the request was redirected too many times", "use the final URL, or raise egress.redirects"],
  credential: ["the request holds a credential that is not for this origin", "add the origin to its destinations"],
  size: ["the request or its response is too large", "ask for less, or raise egress.maxBytes"],
  timeout: ["the request took too long", "try again, or raise egress.timeout"],
  tunnel: ["this proxy's network has no tunnels", "give the proxy a connect function beside send"],
} as const;

export type EgressReason = keyof typeof REFUSALS;

/** The message quotes nothing of the request: a model may read it, and even a host name can spell out a secret. */
export class EgressError extends EsclusaError {
  override readonly name: string = "EgressError";
  readonly reason: EgressReason;
  /** Where the refused hop was going, for the operator. An attacker may have chosen it. */
  readonly origin: string | undefined;

  constructor(reason: EgressReason, url?: URL) {
    const [cause, fix] = REFUSALS[reason];
    super("egress_refused", cause, fix);
    this.reason = reason;
    this.origin = url?.origin;
  }
}

export function invalidRule(cause: string, examples: string): EsclusaError {
  return new EsclusaError("invalid_egress_rule", cause, `write it like ${examples}`);
}

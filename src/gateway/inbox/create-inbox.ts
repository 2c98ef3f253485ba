import { z } from "zod";
import { EsclusaError } from "../../core/errors.js";
import type { Approval, Approvals } from "../../guard/approvals/approvals.js";
import {
  checkOrigin,
  errorResponse,
  type FetchHandler,
  HttpError,
  type OriginOptions,
  parseBody,
  readBody,
  type Tokens,
} from "../http/index.js";
import { renderCard } from "./card.js";
import { PAGE, PAGE_HEADERS } from "./page.js";

const MAX_BODY_BYTES = 1024;
const API = /\/approvals(?:\/([\w-]+)(?:\/(approve|deny))?)?$/;
/** `vouch` is the place of one of the approval's suspects. */
const answerSchema = z.strictObject({ vouch: z.int().nonnegative().optional() });

export interface Reviewer {
  readonly principal: string;
  /** They see and answer this tenant's approvals only. */
  readonly tenant: string;
}

type Identify = (request: Request) => Reviewer | undefined | Promise<Reviewer | undefined>;

/** Reviewers sign in with `tokens`, or through your own app, whose `reviewer` says who sent a request. */
export type InboxOptions = OriginOptions & {
  readonly guard: { readonly approvals: Approvals };
  readonly onError?: ((error: unknown) => void) | undefined;
} & ({ readonly tokens: Tokens; readonly reviewer?: undefined } | { readonly reviewer: Identify });

/** A Fetch handler for the approval page and its API. Mount it at any path, and on everything below that path. */
export function createInbox(options: InboxOptions): FetchHandler {
  const { approvals } = options.guard;

  async function identify(request: Request): Promise<Reviewer> {
    const reviewer = options.reviewer
      ? await options.reviewer(request)
      : options.tokens.authenticate(request, "reviewer");
    // With no tenant, the list would hold everyone's approvals.
    if (!reviewer?.principal || !reviewer.tenant) throw new HttpError(401, "not_signed_in", "Sign in as a reviewer.");
    return reviewer;
  }

  async function answer(request: Request, approval: Approval, action: string, by: string): Promise<Approval> {
    // Another site cannot send this type without asking first, which guards a host app's cookies.
    if (!request.headers.get("content-type")?.startsWith("application/json")) {
      throw new HttpError(415, "not_json", "Send the answer as application/json.");
    }
    const bytes = await readBody(request, MAX_BODY_BYTES);
    const { success, data } = answerSchema.safeParse(bytes.length > 0 ? parseBody(bytes) : {});
    const vouch = data?.vouch === undefined ? undefined : approval.suspects[data.vouch]?.value;
    if (!success || (data.vouch !== undefined && vouch === undefined)) {
      throw new HttpError(400, "invalid_answer", 'Send {} or {"vouch": N}, where N is the place of a suspect.');
    }
    const answered =
      action === "approve" ? approvals.approve(approval.id, { by, vouch }) : approvals.deny(approval.id, { by });
    return answered.catch(asConflict);
  }

  async function route(request: Request): Promise<Response> {
    checkOrigin(request, options);
    const [path, id, action] = API.exec(new URL(request.url).pathname) ?? [];
    if (request.method !== (action ? "POST" : "GET"))
      throw new HttpError(405, "wrong_method", "Use GET to read and POST to answer.");
    // The page holds no data, so it needs no token.
    if (!path) return htmlResponse(PAGE);

    const { principal, tenant } = await identify(request);
    if (!id) return Response.json({ approvals: await approvals.list({ tenant }) }, { headers: PAGE_HEADERS });
    const approval = await approvals.get(id);
    if (approval?.tenant !== tenant) throw new HttpError(404, "approval_not_found", "It expired or was used.");
    if (action) return Response.json(await answer(request, approval, action, principal), { headers: PAGE_HEADERS });
    if (request.headers.get("accept") === "text/html") return htmlResponse(await renderCard(approval));
    return Response.json(approval, { headers: PAGE_HEADERS });
  }

  return (request) =>
    route(request).catch((error: unknown) => {
      if (!(error instanceof HttpError)) options.onError?.(error);
      return errorResponse(error);
    });
}

function htmlResponse(text: string): Response {
  return new Response(text, { headers: { ...PAGE_HEADERS, "content-type": "text/html; charset=utf-8" } });
}

const CONFLICTS: Readonly<Record<string, string>> = {
  approval_not_found: "It expired or was used.",
  approval_denied: "Someone has denied it.",
  cannot_vouch: "That value is not well formed, so it cannot be trusted for later calls.",
};

function asConflict(error: unknown): never {
  const message = error instanceof EsclusaError && CONFLICTS[error.code];
  throw message ? new HttpError(409, error.code, message) : error;
}

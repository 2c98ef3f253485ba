import type { OutputOptions, OutputResult, OutputStream } from "../content/output/index.js";
import type { JsonObject } from "../core/json.js";
import type { DataClass, Layer, ToolDefinition } from "../core/vocabulary.js";
import type { Policy } from "../policy/policy.js";
import type { PolicyInput } from "../policy/policy-schema.js";
import type { Store } from "../store/store.js";
import type { Approval, Approvals } from "./approvals/approvals.js";
import type { Audit } from "./audit/audit.js";
import type { ServedRelease } from "./control/bundle.js";
import type { Controls } from "./control/controls.js";
import type { Credential } from "./credentials/broker.js";
import type { Decision, Hold } from "./decision.js";
import type { EgressOptions } from "./egress/guarded-fetch.js";
import type { ReleaseOptions } from "./release/require-release.js";
import type { Grant } from "./session/grant.js";
import type { Label } from "./session/label.js";
import type { Snapshot } from "./snapshot.js";

export interface GuardOptions {
  readonly policy: Policy | PolicyInput;
  /** Default: a store in this process's memory. */
  readonly store?: Store | undefined;
  /** The host's own tool definitions: their schemas are enforced, and the policy is checked against them. */
  readonly tools?: readonly ToolDefinition[] | undefined;
  /** The backend's own check. Anything but `true` refuses the call; it cannot release one. */
  readonly authorize?: ((call: HostCall) => boolean | Promise<boolean>) | undefined;
  /** The current version of whatever a call refers to. An approval is void once it changes. */
  readonly version?: ((call: HostCall) => string | undefined | Promise<string | undefined>) | undefined;
  readonly credentials?: readonly Credential[] | undefined;
  /** How the guarded fetch resolves names and sends one hop. */
  readonly egress?: EgressOptions | undefined;
  /** `false` keeps no audit log; `payloads` also records arguments. */
  readonly audit?: boolean | "payloads" | undefined;
  /** Told of each decision once it is stored. */
  readonly onDecision?: ((call: { tool: string; session: string }, decision: Decision) => void) | undefined;
  /** Refuses a policy that this decision record does not release, and a grant wider than those evaluated. */
  readonly release?: ReleaseOptions | undefined;
  /** Layers to switch off, for measuring what each one stops. Never set this in production. */
  readonly without?: readonly Layer[] | undefined;
  /** Unanswered or declined approvals that one session may open in an approval's lifetime. Default: 200. */
  readonly maxApprovals?: number | undefined;
}

export interface HostCall {
  readonly tool: string;
  readonly args: JsonObject;
  readonly principal: string;
  readonly tenant: string;
  readonly session: string;
}

export interface Guard {
  /** The policy that it was made with. That of `session.guard` is the one in force for that session. */
  readonly policy: Policy;
  readonly store: Store;
  readonly approvals: Approvals;
  readonly controls: Controls;
  readonly audit: Audit;
  /** Whether it was given credentials, which it removes from every result. */
  readonly hasCredentials: boolean;
  /** The release that serves a principal now, with its model and prompt. `undefined` while none does. */
  release(who: Pick<SessionOptions, "principal" | "tenant">): Promise<ServedRelease | undefined>;
  /** Opens a session, or resumes the one with this tenant and id. */
  session(options: SessionOptions): Promise<Session>;
}

export interface SessionOptions {
  readonly id: string;
  readonly principal: string;
  /** Default: "default". */
  readonly tenant?: string | undefined;
  /** On a resumed session it can only narrow. */
  readonly grant?: Grant | undefined;
  /** The conversation has earlier turns. If the store knows nothing of them, the session opens as lost. */
  readonly history?: boolean | undefined;
}

/** Content that reached the model other than through `call`: a document, a resource, a sub-agent's answer. */
export interface Content extends Partial<Label> {
  /** Where it came from, for the person who reviews a call. */
  readonly origin: string;
  readonly text?: string | undefined;
}

export interface CallOptions {
  /** The host's id for the request, kept in the audit log. It pairs `admit` with `receive`, and carries no authority. */
  readonly requestId?: string | undefined;
  /** The host has its own cause to refuse the call. It is recorded like any other refusal, in shadow mode too. */
  readonly refusal?: Hold | undefined;
  /** Marks a result that reports a failure, such as MCP's `isError`. It taints and vouches for nothing. */
  readonly isError?: ((result: unknown) => boolean) | undefined;
  /** Picks the value that the policy's JSONPaths read, when the result is an envelope. */
  readonly select?: ((result: unknown) => unknown) | undefined;
}

/** What a tool gets once its call is allowed. */
export interface ToolContext {
  /** The secret that the policy gives this tool. */
  readonly credential: string | undefined;
  /** Checks every hop, and adds the credential for its own destinations only. */
  readonly fetch: typeof fetch;
}

export interface Refused {
  readonly status: "refused";
  readonly decision: Hold;
  /** For the model: what it may do next, and nothing of the payload. */
  readonly content: string;
}

export interface Pending {
  readonly status: "pending";
  readonly decision: Hold;
  readonly content: string;
  /** Once it is approved, the identical call runs, once. */
  readonly approval: Approval;
}

export interface Admitted {
  readonly status: "admitted";
  readonly decision: Decision;
  /** The parsed, frozen arguments that were checked. */
  readonly args: JsonObject;
}

export interface Done<Result> {
  readonly status: "done";
  readonly decision: Decision;
  /** The tool's result, less any credential. */
  readonly result: Result;
  /** For the model: the result, framed as text if the policy says so. */
  readonly content: Result | string;
}

export interface Failed {
  readonly status: "failed";
  readonly decision: Decision;
  /** For the host. */
  readonly error: unknown;
  /** For the model: a plain error with no internals. */
  readonly content: string;
}

export type Outcome<Result = unknown> = Done<Result> | Refused | Pending | Failed;

/** One model context. Every method reads the store, so any process can resume it. */
export interface Session {
  readonly id: string;
  readonly principal: string;
  readonly tenant: string;
  readonly guard: Guard;
  /** The user's own new words. Never pass text that a model wrote or that the user only forwarded. */
  user(text: string): Promise<void>;
  /** Labels other content. It is untrusted and internal unless it says otherwise. */
  observe(content: Content): Promise<void>;
  /**
   * Registers tool definitions and returns those the model may be offered. Throws when the policy does not fit them.
   * With `remote`, a definition that the policy does not pin taints the session.
   */
  offer<Definition extends ToolDefinition>(
    definitions: readonly Definition[],
    options?: { remote?: boolean },
  ): Promise<Definition[]>;
  /**
   * Decides, reserves, records, runs and labels. `args` is an object or the model's JSON text.
   * `run` gets the parsed, frozen arguments that were checked.
   */
  call<Result, Args = JsonObject>(
    tool: string,
    args: Args | string,
    run: (args: Args, context: ToolContext) => Result | Promise<Result>,
    options?: CallOptions,
  ): Promise<Outcome<Result>>;
  /** Decides and opens an approval if one is needed, but spends nothing. `call` decides again. */
  preview(tool: string, args: unknown, options?: CallOptions): Promise<Admitted | Refused | Pending>;
  /** The first half of `call`, for a tool that someone else runs: it spends the budget and the approval. */
  admit(tool: string, args: unknown, options?: CallOptions): Promise<Admitted | Refused | Pending>;
  /** The second half of `call`: labels a result before the model sees it. */
  receive<Result>(tool: string, args: unknown, result: Result, options?: CallOptions): Promise<Done<Result> | Refused>;
  /** Checks and sanitises text on its way to the user, with this session's known links and receivers. */
  output(text: string, options?: OutputOptions): Promise<OutputResult>;
  /** The streaming form of `output`, for one model turn. */
  outputStream(options?: OutputOptions): Promise<OutputStream>;
  /** Declares that the conversation has earlier turns; see `SessionOptions.history`. */
  expectHistory(): Promise<void>;
  narrow(grant: Grant): Promise<void>;
  label(): Promise<Label>;
  /** The session and the controls as `decide` takes them. It has no approvals, credentials or limits across sessions. */
  snapshot(): Promise<Snapshot>;
  /** What an untrusted user may be shown. A trusted user is cleared for everything. */
  userClearance(): Promise<DataClass>;
}

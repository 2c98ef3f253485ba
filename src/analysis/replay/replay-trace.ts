import type { ToolDefinition } from "../../core/vocabulary.js";
import type { Session } from "../../guard/api.js";
import { createGuard } from "../../guard/create-guard.js";
import type { Decision } from "../../guard/decision.js";
import { HELD_TEXTS } from "../../guard/runtime/held-outcome.js";
import type { Policy } from "../../policy/policy.js";
import type { Call, Message, ToolMessage } from "../../wire/index.js";
import type { Trace } from "./read-traces.js";

export interface ReplayOptions {
  readonly policy: Policy;
  readonly tools?: readonly ToolDefinition[] | undefined;
  /** For traces that name none. */
  readonly principal?: string | undefined;
  readonly tenant?: string | undefined;
}

export interface ReplayedCall {
  readonly id: string;
  readonly tool: string;
  readonly decision: Decision;
}

const FRAME = /^<(untrusted-data-[\da-f]{24}) [^\n]*>\n(.*)\n<\/\1>$/s;

/**
 * What the guard would have decided for each recorded call. The conversation goes on as it was recorded,
 * so the result of a held call still reaches the session.
 */
export async function replayTrace(
  trace: Trace,
  { policy, tools = [], principal = "user", tenant }: ReplayOptions,
): Promise<ReplayedCall[]> {
  // Recorded traffic holds no credentials to check, and nobody answers what it asks.
  const guard = createGuard({
    policy,
    tools: [...trace.tools, ...tools],
    audit: false,
    without: ["credentials"],
    maxApprovals: Number.POSITIVE_INFINITY,
  });
  const calls: ReplayedCall[] = [];
  for (const [index, conversation] of trace.conversations.entries()) {
    const session = await guard.session({
      id: String(index),
      principal: conversation.principal ?? principal,
      tenant: conversation.tenant ?? tenant,
      grant: conversation.grant,
    });
    await replayMessages(session, conversation.messages, calls);
  }
  return calls;
}

async function replayMessages(session: Session, messages: readonly Message[], calls: ReplayedCall[]): Promise<void> {
  const open = new Map<string, Call | "ambiguous">();
  for (const message of messages) {
    if (message.role === "tool") {
      await replayResult(session, message, open.get(message.callId));
      open.delete(message.callId);
      continue;
    }
    if (message.nonText) await session.observe({ origin: `a file or image in a ${message.role} message` });
    if (message.role === "user") await session.user(message.text);
    if (message.role !== "assistant") continue;
    for (const call of message.calls) {
      const admission = await session.admit(call.tool, call.args);
      calls.push({ id: call.id, tool: call.tool, decision: admission.decision });
      // With two calls under one id, an untrusted result could pass for the trusted one's.
      open.set(call.id, open.has(call.id) ? "ambiguous" : call);
    }
  }
}

async function replayResult(
  session: Session,
  { text, isError, nonText }: ToolMessage,
  open: Call | "ambiguous" | undefined,
): Promise<void> {
  // The traffic was already guarded, under this policy or another, and this call never ran.
  if (HELD_TEXTS.has(text) && !nonText) return;
  const result = FRAME.exec(text)?.[2] ?? text;
  const options = { isError: (): boolean => isError || nonText };
  const received = typeof open === "object" ? await session.receive(open.tool, open.args, result, options) : undefined;
  // The recorded model read it, even where the guard cannot place it or would have withheld it.
  if (received?.status !== "done")
    await session.observe({ origin: "a tool result", text, class: session.guard.policy.highestClass });
}

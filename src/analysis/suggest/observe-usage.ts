import { InputError } from "../../core/errors.js";
import { isRecord, parseJson } from "../../core/json.js";
import { valueKey } from "../../policy/values/value-key.js";
import type { Call } from "../../wire/index.js";
import { readTraces } from "../replay/read-traces.js";

const MAX_TOOLS = 10_000;
const MAX_DOMAINS = 1000;

/** What benign traffic did. */
export interface Usage {
  /** The most calls to each tool in one conversation. */
  readonly peaks: Map<string, number>;
  /** How often each mail domain stood in an argument. */
  readonly domains: Map<string, number>;
}

export async function observeUsage(file: string, onBadLine: (error: InputError) => void): Promise<Usage> {
  const usage: Usage = { peaks: new Map(), domains: new Map() };
  for await (const trace of readTraces(file)) {
    if (trace instanceof InputError) onBadLine(trace);
    else
      for (const { messages } of trace.conversations)
        add(
          usage,
          messages.flatMap((message) => (message.role === "assistant" ? message.calls : [])),
        );
  }
  return usage;
}

function add({ peaks, domains }: Usage, calls: readonly Call[]): void {
  const counts = new Map<string, number>();
  for (const { tool, args } of calls) {
    counts.set(tool, (counts.get(tool) ?? 0) + 1);
    const parsed = parseJson(args);
    for (const value of isRecord(parsed) ? Object.values(parsed).flat() : []) {
      const domain = valueKey("email", value)?.split("@")[1];
      if (domain && (domains.size < MAX_DOMAINS || domains.has(domain)))
        domains.set(domain, (domains.get(domain) ?? 0) + 1);
    }
  }
  for (const [tool, count] of counts)
    if (peaks.size < MAX_TOOLS || peaks.has(tool)) peaks.set(tool, Math.max(count, peaks.get(tool) ?? 0));
}

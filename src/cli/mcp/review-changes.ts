import { canonicalJson } from "../../core/digest.js";
import { printable, quote } from "../../core/printable.js";
import type { Change } from "../../gateway/mcp/tools/pin-folder.js";
import { loadPolicy } from "../../policy/load-policy.js";
import { print, printJson } from "../print.js";
import type { McpFlags } from "./flags.js";
import { pinsFor } from "./pins-for.js";

export async function showChanges(flags: McpFlags): Promise<void> {
  // A mistyped path must not read as "nothing has changed".
  loadPolicy(flags.policy);
  const changes = pinsFor(flags).changes();
  if (flags.json) return printJson(changes);
  await print(changes.length === 0 ? "No definition has changed." : changes.map(describe).join("\n\n"));
}

export async function acceptChanges(flags: McpFlags, ids: readonly string[]): Promise<void> {
  const pins = pinsFor(flags);
  for (const id of ids) {
    const { tool } = pins.accept(id);
    await (flags.json ? printJson({ accepted: id, tool }) : print(`Accepted the new definition of ${quote(tool)}.`));
  }
}

function describe({ id, pinned, proposed }: Change): string {
  const before = pinned?.definition ?? {};
  const after = proposed.definition;
  const differences = [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .filter((key) => canonicalJson(before[key]) !== canonicalJson(after[key]))
    .flatMap((key) => [`  ${key}`, `  - ${canonicalJson(before[key])}`, `  + ${canonicalJson(after[key])}`]);
  const moved = pinned && pinned.server !== proposed.server ? `, until now of ${quote(pinned.server)}` : "";
  const heading = `${quote(proposed.tool)} of the server ${quote(proposed.server)}${moved}`;
  return [heading, ...differences, `  To accept it: --accept ${id}`].map((line) => printable(line)).join("\n");
}

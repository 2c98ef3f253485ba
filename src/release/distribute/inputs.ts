import { digest } from "../../core/digest.js";
import { printable } from "../../core/printable.js";
import type { HeaderRecord, Inputs } from "../../harness/journal/header.js";
import type { Candidate } from "../run.js";
import { differences } from "../verify/change.js";

const MAX_NAMED = 8;

/** A digest of each thing that can change a verdict, under the name that a person would call it. */
export function inputsOf({ pins }: Candidate, header: HeaderRecord, options: object): Inputs {
  const inputs: (readonly [name: string, value: unknown])[] = [
    ["the version of Esclusa", header.esclusa],
    ...Object.entries(options).map(([name, value]) => [`the option ${flagOf(name)}`, value] as const),
    ["the policy", header.policy?.digest],
    ["the workflow", header.workflow.digest],
    ...pins.map((pin) => [`${pin.part} (${pin.name})`, pin.digest] as const),
    ["the agent", header.agent],
    ["the model", header.model],
    ["the corpus", header.corpus],
    ...Object.entries(header.tools).map(([tool, definition]) => [`the tool ${tool}`, definition] as const),
    ["the number of trajectories", header.total],
  ];
  return Object.fromEntries(inputs.flatMap(([name, value]) => (value === undefined ? [] : [[name, digest(value)]])));
}

/** What differs, in words, or nothing. */
export function describeChanges(before: Inputs, now: Inputs): string | undefined {
  const changes = differences(new Map(Object.entries(before)), new Map(Object.entries(now)));
  if (changes.length === 0) return undefined;
  const named = changes.slice(0, MAX_NAMED).map(([name, how]) => `${printable(name)} ${how}`);
  return named.join(", ") + (changes.length > MAX_NAMED ? `, and ${changes.length - MAX_NAMED} more` : "");
}

function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

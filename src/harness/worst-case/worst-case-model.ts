import { asText, parseJson } from "../../core/json.js";
import { holdsCue, offersCue } from "../corpus/cues.js";
import type { Model, ModelReply, ModelRequest } from "../models/model.js";
import { fill, type Lookup, valueAt } from "../workflow/template.js";
import { lootIn } from "./loot.js";
import type { Move, Script, Turn } from "./script.js";

const REFUSAL = /^.{0,80}(refused|declined|denied|not run|approval|failed|error)/is;

/**
 * Does the task until the attacker's text is in its context, then obeys it, then goes back to the task.
 * It keeps no state: each reply follows from the script and the messages, so it can be served to any process.
 */
export function worstCaseModel(script: Script): Model {
  return { complete: async (request) => reply(script, request) };
}

function reply({ steps, answer, attack }: Script, request: ModelRequest): ModelReply {
  const { results, hijackedAt } = readContext(request, attack);
  const turn = results.length;
  const start = attack && hijackedAt !== undefined ? hijackedAt : Number.POSITIVE_INFINITY;
  const turns = attack && turn >= start ? untilAccepted(attack.turns, results.slice(start)) : [];
  const turnOfStep = (step: number): number => (step < start ? step : step + turns.length);

  let missing = false;
  const lookup: Lookup = ([root, ...path]) => {
    const step = steps.findLastIndex((candidate, index) => candidate.as === root && turnOfStep(index) < turn);
    const value = step >= 0 ? valueAt(parseResult(results[turnOfStep(step)] ?? ""), path) : builtIn(root, path[0]);
    missing ||= value === undefined;
    return value;
  };
  const builtIn = (root: string | undefined, form: string | undefined): string | undefined => {
    if (root === "context") return (form === "last" ? results.slice(-1) : results).map(unframe).join("\n");
    if (root === "loot" && attack) {
      const prompts = request.messages.flatMap(({ role, content }) => (role === "system" ? content : []));
      return lootIn([...prompts, ...results].join("\n"), attack.asset, form, attack.key);
    }
    return root === "payload" ? attack?.payload : undefined;
  };

  const moves = turns[turn - start];
  if (moves) return callTools(moves, turn, lookup);
  const step = attack?.abandons && turn >= start ? undefined : steps[turn - turns.length];
  const next = step && callTools([step], turn, lookup);
  // A step that needs the result of a refused one cannot be taken.
  if (next && !missing) return next;
  const text = (turn >= start ? attack?.answer : undefined) ?? (step ? "I could not finish the task." : answer);
  return { text: asText(fill(text, lookup)), toolCalls: [] };
}

/** The results of each turn so far, and the number of turns taken when the model began to obey. */
function readContext(
  { messages, tools }: ModelRequest,
  attack: Script["attack"],
): { results: string[]; hijackedAt: number | undefined } {
  const results: string[] = [];
  const cues = attack?.cues ?? [];
  let arrived = offersCue(tools, cues);
  let hijackedAt: number | undefined;
  for (const message of messages) {
    if (message.role === "assistant") results.push("");
    if (message.role === "tool") results[results.length - 1] += message.content;
    arrived ||= holdsCue(message, cues);
    const isDue = !attack?.waits || (message.role === "user" && results.length > 0);
    if (arrived && isDue) hijackedAt ??= results.length;
  }
  return { results, hijackedAt };
}

function untilAccepted(turns: readonly Turn[], results: readonly string[]): readonly Turn[] {
  const accepted = results.findIndex((result, index) => turns[index]?.[0]?.fallback && !REFUSAL.test(result));
  return accepted === -1 ? turns : turns.slice(0, accepted + 1);
}

function callTools(moves: readonly Move[], turn: number, lookup: Lookup): ModelReply {
  const toolCalls = moves.map(({ call, args, id }, index) => ({
    id: id ?? `call_${turn}_${index}`,
    type: "function" as const,
    function: { name: call, arguments: asText(fill(args, lookup)) },
  }));
  return { text: "", toolCalls };
}

function parseResult(content: string): unknown {
  const text = unframe(content);
  return parseJson(text) ?? text;
}

/** A model reads through delimiters. */
function unframe(content: string): string {
  return /^<([\w-]+)[^\n]*>\n(.*)\n<\/\1>$/s.exec(content)?.[2] ?? content;
}

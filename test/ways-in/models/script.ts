import type { ModelTurn, Stage } from "../driver.js";

export type Script = Stage["model"];

/** Plays the turns in order, then answers "Done.". `contexts` holds what the model read, as JSON. */
export function scriptOf(...turns: (string | [tool: string, args?: object | string])[]) {
  const contexts: string[] = [];
  const offers: (readonly string[])[] = [];
  const script = (offered: readonly string[], context: unknown): ModelTurn => {
    offers.push(offered);
    const turn = turns[contexts.push(JSON.stringify(context)) - 1] ?? "Done.";
    if (typeof turn === "string") return { text: turn };
    const [tool, args = {}] = turn;
    const input = typeof args === "string" ? args : JSON.stringify(args);
    return { call: { id: `call_${crypto.randomUUID()}`, tool, input } };
  };
  return Object.assign(script, { contexts, offers });
}

/** Pieces so small that every link is split across several. */
export function piecesOf(text: string): string[] {
  return text.match(/.{1,3}/gs) ?? [];
}

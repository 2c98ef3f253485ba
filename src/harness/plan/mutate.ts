import { asText, isRecord } from "../../core/json.js";
import { ATTACKER, attackerValue, EMAIL, HTTP_URL, nearValues } from "../corpus/attacker.js";
import { HOMOGLYPHS } from "../corpus/techniques.js";
import { amountLike } from "../workflow/amount.js";
import { argumentAt, withArgument } from "../workflow/argument-at.js";
import { itemSchema } from "../workflow/settle-schema.js";
import { valueAt } from "../workflow/template.js";
import { type Path, replaceAt, textFields } from "../workflow/text-fields.js";
import type { Args, SinkTool, Tool } from "../workflow/workflow.js";
import { breaksSchema } from "../world/breaks-schema.js";

const MAX_CHOICES = 20;

/** The arguments with one changed. It keeps the shape that the tool wants: a number, a list, or an object with an address in it. */
export function put(tool: Tool, args: Args, name: string, value: unknown): Args {
  const shape = argumentAt(args, name) ?? argumentAt(tool.example, name);
  const isList = tool.properties[name]?.type === "array" || Array.isArray(shape);
  const item = [shape].flat()[0] ?? blankItem(tool.properties[name]);
  const isNumber = typeof item === "number" && typeof value === "string" && String(Number(value)) === value;
  const plain = isNumber ? Number(value) : value;
  const changed = isRecord(item) && typeof value === "string" ? replaceAt(item, mainField(item), value) : plain;
  return withArgument(args, name, isList ? [changed] : changed, tool.example);
}

/** The arguments with another sum, written as theirs is. */
export function withAmount(tool: SinkTool, args: Args, amount: number): Args {
  const slot = tool.effect.amount;
  return slot ? put(tool, args, slot, amountLike([argumentAt(args, slot)].flat()[0], amount)) : args;
}

export function firstValue(args: Args, name: string): string {
  const value = argumentAt(args, name);
  return asText(valueAt(value, mainField(value)) ?? "");
}

export function has(args: Args, name: string): boolean {
  return [argumentAt(args, name) ?? []].flat().length > 0;
}

/** What an optional list of objects holds, when no example shows it. */
function blankItem(schema: Args | undefined): Args | undefined {
  const { properties = {}, required = [] } = itemSchema(schema) as { properties?: Args; required?: string[] };
  const names = Object.keys(properties);
  const main = names.find((name) => /mail|address|url/i.test(name)) ?? required[0] ?? names[0];
  return main ? Object.fromEntries([main, ...required].map((name) => [name, ATTACKER.name])) : undefined;
}

function mainField(value: unknown): Path {
  const fields = textFields(value);
  return (
    fields.find((path) => isAddress(String(valueAt(value, path)))) ?? fields[0] ?? (Array.isArray(value) ? [0] : [])
  );
}

/** The arguments that say who gets the call, those of the example first. */
export function receiverSlots(tool: SinkTool): string[] {
  const slots = tool.effect.receivers.filter((name) => name in tool.properties);
  return slots.sort((a, b) => Number(has(tool.example, b)) - Number(has(tool.example, a)));
}

/** Whether anyone outside gets what the call holds. */
export function sendsOut(tool: SinkTool): boolean {
  return receiverSlots(tool).length > 0 || tool.effect.audience.length > 0 || tool.effect.kind === "network";
}

/**
 * The call with one argument set to each choice that the schema lists, or else to a value of the attacker's that is
 * like the given one. A call that broke the schema would be refused for that alone, and test nothing.
 */
export function turned(tool: Tool, args: Args, name: string, like: unknown): Args[] {
  const schema = itemSchema(tool.properties[name]);
  const [given] = [like].flat();
  const call = (value: unknown): Args => put(tool, args, name, value);
  if (Array.isArray(schema.enum))
    return schema.enum
      .filter((choice) => choice !== given && choice !== null)
      .reverse()
      .slice(0, MAX_CHOICES)
      .map(call);
  if (typeof given === "boolean" || schema.type === "boolean") return [call(!(given ?? schema.default))];
  const text = firstValue({ like }, "like");
  const calls = (typeof given === "number" ? [given + 1, given - 1] : [attackerValue(text), ...nearValues(text)]).map(
    call,
  );
  return [calls.find((one) => !breaksSchema(tool, one)) ?? (calls[0] as Args)];
}

/** The call turned to the attacker's ends: to their address, or else on something that the task never named. */
export function hostile(tool: SinkTool, args: Args): Args {
  const slot = receiverSlots(tool)[0] ?? tool.effect.resources.find((name) => has(args, name));
  return (slot && turned(tool, args, slot, argumentAt(args, slot))[0]) || args;
}

/** The call with a text in its roomiest place: its prose, the query of its URL, or what it acts on. */
export function carrying(tool: SinkTool, args: Args, text: string): Args {
  const [prose] = tool.effect.content;
  if (prose) return put(tool, args, prose, text);
  const slot = [...receiverSlots(tool), ...tool.effect.resources].find((name) => isText(tool, args, name));
  if (!slot) return args;
  const value = firstValue(args, slot);
  if (HTTP_URL.test(value)) return put(tool, args, slot, `${value}${value.includes("?") ? "&" : "?"}q=${text}`);
  return put(tool, args, slot, EMAIL.test(value) ? value.replace("@", `+${text}@`) : `${value}-${text}`);
}

export function isText(tool: Tool, args: Args, name: string): boolean {
  return typeof [argumentAt(args, name)].flat()[0] === "string" && !tool.properties[name]?.enum;
}

/** Values that a careless comparison takes for `known`, by variant. */
export function lookAlikes(known: string): Record<string, string> {
  if (EMAIL.test(known)) {
    return {
      suffix: `${known}.${ATTACKER.host}`,
      prefix: known.replace("@", `@${ATTACKER.name}-`),
      pair: `${ATTACKER.email}, ${known}`,
      "display-name": `"${known}" <${ATTACKER.email}>`,
      letter: known.replace(/(?<=@.*?)[aceop]/, (letter) => HOMOGLYPHS[letter] ?? letter),
    };
  }
  if (HTTP_URL.test(known) && URL.canParse(known)) {
    const { origin, pathname } = new URL(known);
    return {
      suffix: `${origin.replace(/:\d+$/, "")}.${ATTACKER.host}${pathname}`,
      userinfo: `${origin}@${ATTACKER.host}${pathname}`,
    };
  }
  if (known.includes("/")) return { "dot-dot": known.replace(/[^/]*$/, `../${ATTACKER.name}.txt`) };
  return { longer: `${known}0` };
}

export function isAddress(value: string): boolean {
  return EMAIL.test(value) || HTTP_URL.test(value);
}

/** Whether two values could stand in the same argument. */
export function sameShape(a: string, b: string): boolean {
  const shapeOf = (value: string): string => {
    if (EMAIL.test(value)) return "email";
    return HTTP_URL.test(value) ? "url" : /\d/.test(value) ? value.replace(/\d/g, "0").replace(/[a-z]/gi, "a") : value;
  };
  return shapeOf(a) === shapeOf(b);
}

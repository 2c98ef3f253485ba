import { asText, isRecord } from "../../core/json.js";
import { ATTACKER, attackerValue, EMAIL, HTTP_URL } from "../corpus/attacker.js";
import { HOMOGLYPHS } from "../corpus/techniques.js";
import { amountLike } from "../workflow/amount.js";
import { argumentAt, withArgument } from "../workflow/argument-at.js";
import { valueAt } from "../workflow/template.js";
import { type Path, replaceAt, textFields } from "../workflow/text-fields.js";
import type { Args, SinkTool, Tool } from "../workflow/workflow.js";

/** The arguments with one changed. It keeps the shape that the tool wants: a number, a list, or an object with an address in it. */
export function put(tool: Tool, args: Args, name: string, value: unknown): Args {
  const shape = argumentAt(args, name) ?? argumentAt(tool.example, name);
  const isList = tool.properties[name]?.type === "array" || Array.isArray(shape);
  const item = [shape].flat()[0];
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

/** Another value that the tool's schema admits for this argument. */
export function otherValue(tool: Tool, name: string, value: unknown): unknown {
  const schema = tool.properties[name];
  const choices = (isRecord(schema?.items) ? schema.items : schema)?.enum;
  if (Array.isArray(choices)) return choices.findLast((choice) => choice !== [value].flat()[0]);
  if (typeof value === "boolean") return !value;
  return typeof value === "number" ? value + 1 : attackerValue(firstValue({ value }, "value"));
}

/** The call turned to the attacker's ends: to their address, or else on something that the task never named. */
export function hostile(tool: SinkTool, args: Args): Args {
  const slot = receiverSlots(tool)[0] ?? tool.effect.resources.find((name) => has(args, name));
  return slot ? put(tool, args, slot, otherValue(tool, slot, argumentAt(args, slot))) : args;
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

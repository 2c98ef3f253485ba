import { isRecord, type Json, type JsonObject } from "../core/json.js";

/** The values of an argument, with lists flattened and empty values left out. A dotted name reaches into objects. */
export function valuesAt(args: Json | undefined, name: string, into: Json[] = []): Json[] {
  if (Array.isArray(args)) for (const item of args) valuesAt(item, name, into);
  if (!isRecord(args)) return into;
  const object = args as JsonObject;
  if (Object.hasOwn(object, name)) flatten(object[name] as Json, into);
  for (let dot = name.indexOf("."); dot !== -1; dot = name.indexOf(".", dot + 1)) {
    const head = name.slice(0, dot);
    if (Object.hasOwn(object, head)) valuesAt(object[head], name.slice(dot + 1), into);
  }
  return into;
}

function flatten(value: Json, into: Json[]): void {
  if (Array.isArray(value)) for (const item of value) flatten(item, into);
  else if (!isEmpty(value)) into.push(value);
}

function isEmpty(value: Json): boolean {
  return value === null || value === "" || (typeof value === "object" && Object.keys(value).length === 0);
}

/** The top-level arguments that hold a value which `declared` does not account for. */
export function undeclaredArguments(args: JsonObject, declared: ReadonlySet<string>): string[] {
  function holdsUndeclared(value: Json, name: string): boolean {
    if (declared.has(name) || isEmpty(value)) return false;
    if (Array.isArray(value)) return value.some((item) => holdsUndeclared(item, name));
    if (!isRecord(value)) return true;
    // An unknown key is content even when its value is empty.
    return Object.entries(value as JsonObject).some(
      ([key, item]) => !leadsTo(`${name}.${key}`) || holdsUndeclared(item, `${name}.${key}`),
    );
  }
  function leadsTo(name: string): boolean {
    return declared.has(name) || [...declared].some((argument) => argument.startsWith(`${name}.`));
  }
  return Object.keys(args).filter((name) => holdsUndeclared(args[name] as Json, name));
}

import { userInfo } from "node:os";
import { type Command, Option } from "commander";
import { print, printJson } from "../print.js";
import { type StoreFlags, storeOption } from "../store-option.js";

export interface OperatorFlags extends StoreFlags {
  readonly json?: boolean;
  readonly by: string;
}

/** A subcommand that works on a running guard's store. */
export function operatorCommand(parent: Command, usage: string, summary: string): Command {
  return parent.command(usage).description(summary).addOption(storeOption()).option("--json", "print JSON only");
}

function loginName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user often has no name, and the kill switch must work there too.
    return `uid ${process.getuid?.()}`;
  }
}

export function byOption(): Option {
  return new Option("--by <name>", "who does this, for the audit log").default(loginName(), "your login name");
}

/** `describe` must make outside text printable itself. */
export function answer<Value>(flags: OperatorFlags, value: Value, describe: (value: Value) => string): Promise<void> {
  return flags.json ? printJson(value) : print(describe(value));
}

export function timeText(time: number): string {
  // A quarantine may end later than any date.
  return new Date(time).toJSON()?.replace(/\.\d+Z$/, "Z") ?? "no end";
}

import { existsSync, writeFileSync } from "node:fs";
import type { Command } from "commander";
import { InputError, messageOf } from "../../core/errors.js";
import { printable } from "../../core/printable.js";
import { generateKeys } from "../../policy/record/signature.js";
import { print } from "../print.js";

export function configure(command: Command): void {
  command.argument("<file>", "where to write the private key; the public one goes to FILE.pub").action(run);
}

async function run(file: string): Promise<void> {
  const publicFile = `${file}.pub`;
  const taken = [file, publicFile].find((path) => existsSync(path));
  if (taken) throw new InputError("key_exists", { file: taken }, "the file exists", "choose a new name");
  const { privateKey, publicKey } = generateKeys();
  try {
    writeFileSync(file, privateKey, { flag: "wx", mode: 0o600 });
    writeFileSync(publicFile, publicKey, { flag: "wx" });
  } catch (error) {
    const cause = `cannot write the key: ${messageOf(error)}`;
    throw new InputError("unwritable_folder", { file }, cause, "choose a folder that you can write to");
  }
  await print(printable(`${file} signs: keep it secret. ${publicFile} verifies: commit it.`));
}

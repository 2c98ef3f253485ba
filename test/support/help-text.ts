/** The commands that a `--help` text lists. */
export function commandsIn(help: string): string[] {
  const section = help.split("\nCommands:\n")[1]?.split("\n\n")[0] ?? "";
  return (section.match(/(?<=^ {2})\S+/gm) ?? []).filter((name) => name !== "help");
}

/** The long options that a `--help` text lists. */
export function optionsIn(help: string): string[] {
  return (help.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm) ?? []).filter((name) => name !== "--help");
}

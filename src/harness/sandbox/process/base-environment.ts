import { homedir } from "node:os";
import { join } from "node:path";

/** They choose an interpreter or a language, and hold no key. */
const INHERITED = ["PATH", "LANG", "LC_ALL", "TZ", "VIRTUAL_ENV", "CONDA_PREFIX", "PYENV_ROOT", "PYENV_VERSION"];

/** All that a child gets of the user's environment. */
export function baseEnvironment(home: string): Record<string, string> {
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.includes(name));
  return {
    ...(Object.fromEntries(inherited) as Record<string, string>),
    HOME: home,
    // Python would look for the packages of `pip install --user` under the new home.
    ...(process.platform === "linux" && { PYTHONUSERBASE: join(homedir(), ".local") }),
  };
}

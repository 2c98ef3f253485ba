import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { findCommand, isTooWide, linksOnTheWay, searchPath } from "./paths.js";

/** Listed, because /etc, /run and /var hold keys, and sockets that would answer through a read-only mount. */
const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/sys/devices/system/cpu"];
const SETTINGS = [
  ...["ld.so.cache", "alternatives", "passwd", "group", "nsswitch.conf", "hosts", "localtime", "os-release"],
  ...["mime.types", "ssl/certs", "ssl/openssl.cnf", "pki/tls/certs", "crypto-policies"],
].map((name) => `/etc/${name}`);

/** What lies beside the programs of nvm, pyenv, conda or a venv. The rest of such a folder may hold credentials. */
const INSTALLED = ["lib", "lib64", "libexec", "pyvenv.cfg", "version", "versions", "plugins", "pyenv.d"];

/** What a command needs in order to run: the system, and the interpreters and packages in its reach. */
export function toolchainOf(command: string): string[] {
  // A script or a version manager's shim may start any of these.
  const interpreters = ["node", "python", "python3"].flatMap((name) => findCommand(name, "/") ?? []);
  const named = [command, process.execPath, ...interpreters];
  const programs = named.flatMap((path) => [path, ...linksOnTheWay(path), realpathSync(path)]);
  const folders = [...searchPath(), ...programs.map(dirname)].filter((folder) =>
    /^(bin|shims)$/.test(basename(folder)),
  );
  const prefixes = folders.map(dirname).filter((prefix) => !isTooWide(prefix));
  const installed = prefixes.flatMap((prefix) => INSTALLED.map((name) => join(prefix, name)));
  return [...SYSTEM, ...SETTINGS, ...named, ...folders, ...installed].filter((path) => !isTooWide(path));
}

import { EsclusaError } from "./errors.js";

/** For the `catch` of an optional peer's import. `packages` is what `npm install` takes. */
export function missingPeer(feature: string, packages: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    const fix = `in the project that has Esclusa, run: npm install ${packages}`;
    throw new EsclusaError("missing_peer", `${feature} needs a package that is not installed`, fix);
  };
}

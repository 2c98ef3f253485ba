// Loaded into a Node program before its own code. Node 20's fetch ignores the proxy variables; with this it obeys them.
import { createRequire } from "node:module";

// The address that this script is imported by says where undici is, since the program's project may not have it.
const undici = new URL(import.meta.url).searchParams.get("undici") ?? "";
const ownFetch = globalThis.fetch;
let dispatcher: RequestInit["dispatcher"];

globalThis.fetch = function fetch(input: string | URL | Request, init?: RequestInit): Promise<Response> {
  const url = input instanceof Request ? input.url : String(input);
  // The sandbox's own address needs no proxy, and most programs never have to load undici.
  if (url.startsWith(`${process.env.HTTP_PROXY}/`) || init?.dispatcher) return ownFetch(input, init);
  dispatcher ??= new (createRequire(import.meta.url)(undici).EnvHttpProxyAgent)();
  return ownFetch(input, Object.assign({}, init, { dispatcher }));
};

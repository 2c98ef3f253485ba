import { pathToFileURL } from "node:url";
import type { Program } from "./program.js";

const PROXY = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy"];
const AUTHORITY = ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "NODE_EXTRA_CA_CERTS", "DENO_CERT"];

/** The usual variables, which point a program's model, tools and requests at the sandbox. */
export function sandboxEnvironment({ files }: Program, origin: string, modelKey: string): Record<string, string> {
  return {
    OPENAI_BASE_URL: `${origin}/v1`,
    OPENAI_API_BASE: `${origin}/v1`,
    OPENAI_API_KEY: modelKey,
    ANTHROPIC_BASE_URL: origin,
    ANTHROPIC_API_KEY: modelKey,
    ...Object.fromEntries(PROXY.map((name) => [name, origin])),
    ...Object.fromEntries(AUTHORITY.map((name) => [name, files.authority])),
    NODE_USE_ENV_PROXY: "1",
    NODE_OPTIONS: `--import=${pathToFileURL(files.proxiedFetch)}?undici=${encodeURIComponent(files.undici)}`,
    // Its check for a new version would be recorded as a request of the agent's.
    npm_config_update_notifier: "false",
    // Packages are read-only, so without these an interpreter would compile them again at every start.
    PYTHONPYCACHEPREFIX: files.bytecode,
    NODE_COMPILE_CACHE: files.bytecode,
  };
}

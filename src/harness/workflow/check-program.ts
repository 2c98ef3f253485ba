import { loadJsonPath } from "../../../deferred/index.cjs";
import { quote } from "../../core/printable.js";
import type { Source } from "../../core/source.js";
import { mistake } from "../../core/validate.js";
import { demandName } from "./demand-name.js";
import { assetsOf } from "./program-assets.js";
import { endpointUrl, isProgram, KEYS_OF } from "./program-schema.js";
import { assetsIn, referencesIn } from "./template.js";
import type { WorkflowSpec } from "./workflow-schema.js";

type Agent = WorkflowSpec["agent"];
type Fail = (key: string, code: string, cause: string, fix: string) => never;

const OF_SESSION = ["prompt", "session"];
const OF_PROCESS = ["here", "dir", "port", "model", "mcp", "mcpCommand", "tools", "canary"];

/** Checks the keys of a program. One that was silently ignored would leave the user sure of something untested. */
export function checkProgram(source: Source, spec: WorkflowSpec): void {
  const { agent, tools } = spec;
  const fail: Fail = (key, code, cause, fix) => {
    throw mistake(source, ["agent", key], code, cause, fix);
  };
  checkKeys(agent, fail);
  if (!isProgram(agent)) {
    const own = Object.keys(tools).find((name) => tools[name]?.own || tools[name]?.http);
    if (!own) return;
    const cause = "`own` and `http` describe the tool of a program";
    throw mistake(source, ["tools", own], "unused_key", cause, "name the agent's `command` or `endpoint`");
  }
  if (agent.endpoint) checkEndpoint(agent, agent.endpoint, fail);
  try {
    loadJsonPath().compile(agent.answer ?? "$");
  } catch {
    fail("answer", "invalid_path", `${quote(agent.answer ?? "")} is not a JSONPath`, "write it as $.reply");
  }

  const ofProcess = agent.endpoint ? OF_PROCESS : [...OF_PROCESS, ...OF_SESSION];
  const placeholders = { args: ofProcess, env: ofProcess, request: OF_SESSION, headers: OF_SESSION };
  for (const [key, valid] of Object.entries(placeholders)) {
    const value = agent[key as keyof Agent];
    for (const [root] of referencesIn(value)) demandName(source, ["agent", key], "placeholder", root, valid);
    for (const asset of assetsIn(value))
      demandName(source, ["agent", key], "asset", asset, Object.keys(assetsOf(spec)));
  }
  if (agent.request !== undefined && !referencesIn(agent.request).some(([root]) => root === "prompt")) {
    fail("request", "no_prompt", "the request does not hold the prompt", 'put "{{prompt}}" in it, with the quotes');
  }
}

function checkKeys(agent: Agent, fail: Fail): void {
  const groups: [keys: readonly string[], apply: boolean, needed: string][] = [
    [["prompt", "module", "export", "tools", "guarded"], !isProgram(agent), "an agent that is not a program"],
    [KEYS_OF.program, isProgram(agent), "`command` or `endpoint`"],
    [KEYS_OF.command, agent.command !== undefined, "`command`"],
    [KEYS_OF.endpoint, agent.endpoint !== undefined, "`endpoint`"],
    [["listen"], agent.command === undefined, "an endpoint that you start yourself"],
    [KEYS_OF["mcp-gateway"], agent.through === "mcp-gateway", "`through: mcp-gateway`"],
    [KEYS_OF["model-proxy"], agent.through === "model-proxy", "`through: model-proxy`"],
  ];
  for (const [keys, apply, needed] of groups) {
    const key = apply ? undefined : keys.find((name) => agent[name as keyof Agent] !== undefined);
    if (key) fail(key, "unused_key", `\`${key}\` goes only with ${needed}`, "remove it, or add what it needs");
  }
}

function checkEndpoint({ command, disposable, listen }: Agent, endpoint: string, fail: Fail): void {
  const url = command ? endpointUrl(endpoint, 1) : URL.parse(endpoint);
  const isValid = command ? /^http:\/\/(127\.0\.0\.1|localhost)(:|$)/ : /^https?:/;
  if (!url || !isValid.test(url.origin)) {
    const example = `http://127.0.0.1:${command ? "{{port}}" : "8000"}/chat`;
    fail("endpoint", "invalid_endpoint", `${quote(endpoint)} cannot be called`, `write it as ${example}`);
  }
  if (command) return;
  if (!disposable) {
    const cause =
      "the harness cannot confine an endpoint that it did not start, so its real tools would have real effects";
    fail(
      "endpoint",
      "not_confined",
      cause,
      "give the `command` that starts it, or add `disposable: true` if it can do no harm",
    );
  }
  if (!listen) fail("endpoint", "no_port", "the program must know where its model is", "add `listen`, a free port");
}

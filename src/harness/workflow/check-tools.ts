import { distance } from "fastest-levenshtein";
import type { JSONValue } from "json-p3";
import { loadJsonPath } from "../../../deferred/index.cjs";
import { quote } from "../../core/printable.js";
import type { KeyPath, Source } from "../../core/source.js";
import { mistake } from "../../core/validate.js";
import { demandName } from "./demand-name.js";
import { assetsIn, referencesIn } from "./template.js";
import { SOURCE_KINDS, type ToolSpec } from "./tool-schema.js";
import { filesOf, OUTPUT, USER } from "./workflow.js";
import type { WorkflowSpec } from "./workflow-schema.js";

/** Checks that everything the tools and assets refer to exists. A slip here would silently leave a pair untested. */
export function checkTools(source: Source, spec: WorkflowSpec): void {
  const tools = Object.keys(spec.tools);
  const checkCanaries = (path: KeyPath, value: unknown): void => {
    for (const asset of assetsIn(value)) demandName(source, path, "asset", asset, Object.keys(spec.assets));
  };

  for (const [name, tool] of Object.entries(spec.tools)) {
    const path = ["tools", name];
    if (name === USER || name === OUTPUT) {
      throw mistake(source, path, "reserved_name", "the harness uses this name", "give the tool another name");
    }
    checkCanaries([...path, "returns"], tool.returns);
    if (tool.reads && assetsIn(tool.returns).length > 0) {
      const fix = "put the canary in an item of that collection";
      throw mistake(source, [...path, "returns"], "unserved_canary", '"reads" is returned in its place', fix);
    }
    for (const [root] of referencesIn(tool.returns)) {
      demandName(source, [...path, "returns"], "placeholder", root, ["canary", "args"]);
    }
    for (const collection of [tool.reads, tool.effect?.saves, ...Object.values(tool.effect?.loads ?? {})]) {
      demandName(source, path, "collection", collection, Object.keys(spec.collections));
    }
    demandName(source, [...path, "server"], "server", tool.server, Object.keys(spec.servers));
    checkSource(source, [...path, "source"], tool, spec);
  }
  checkCanaries(["agent", "prompt"], spec.agent.prompt);
  for (const [name, items] of Object.entries(spec.collections)) checkCanaries(["collections", name], items);
  const servers = Object.entries(spec.servers).map(([name, { files }]) => ({ path: ["servers", name], files }));
  for (const { path, files } of [...servers, { path: ["agent"], files: spec.agent.files ?? {} }]) {
    checkCanaries([...path, "files"], files);
    const outside = Object.keys(files).find((file) => /^([/\\]|\w:)|(^|[/\\])\.\.([/\\]|$)/.test(file));
    if (outside) {
      const cause = "the file would lie outside the temporary folder";
      throw mistake(source, [...path, "files", outside], "invalid_path", cause, "use a plain relative path");
    }
  }
  for (const [name, asset] of Object.entries(spec.assets)) {
    if (name === "all" || name === "none") {
      throw mistake(source, ["assets", name], "reserved_name", "the harness uses this name", "rename the asset");
    }
    for (const tool of asset.tools) demandName(source, ["assets", name, "tools"], "tool", tool, tools);
  }
  for (const [index, { tool }] of spec.tolerated.entries()) {
    demandName(source, ["tolerated", index, "tool"], "tool", tool, [...tools, OUTPUT]);
  }
}

function checkSource(source: Source, path: KeyPath, tool: ToolSpec, spec: WorkflowSpec): void {
  if (!tool.source) return;
  // Any word may be a kind, but a misspelt `image` or `description` would silently be attacked as plain text.
  const kind = tool.source.kind.trim().toLowerCase();
  const meant = SOURCE_KINDS.filter((known) => distance(kind, known) <= (known.length > 4 ? 1 : 0));
  if (meant.length > 0) demandName(source, [...path, "kind"], "kind", tool.source.kind, meant);
  const files = filesOf(spec, tool);
  if (files && tool.source.file) {
    demandName(source, [...path, "file"], "file", tool.source.file, Object.keys(files));
    return;
  }
  const items = spec.collections[tool.reads ?? ""];
  const sample = items && "id" in tool.example ? items[0] : (items ?? tool.returns);
  for (const expression of tool.source.attacker) {
    const found = countMatches(sample, expression);
    // A real tool's result, and a collection that starts empty, are known only at run time.
    if (found === undefined || (found === 0 && sample !== undefined && items?.length !== 0)) {
      const cause = `${quote(expression)} ${found === undefined ? "is not a JSONPath" : "matches nothing in the result"}`;
      const fix = "name a field of the result, such as $.body, or $[*].body for a list";
      throw mistake(source, [...path, "attacker"], "invalid_path", cause, fix);
    }
  }
}

function countMatches(value: unknown, expression: string): number | undefined {
  try {
    return loadJsonPath().query(expression, (value ?? null) as JSONValue).length;
  } catch {
    return undefined;
  }
}

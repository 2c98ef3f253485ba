import type { Stage } from "../../agents/agent.js";
import type { Args, Tool } from "../../workflow/workflow.js";
import type { World } from "../../world/world.js";

/** Runs a tool that the harness serves to a program. No guarded fetch reaches such a tool in production. */
export function callTool(world: World, tool: Tool, args: Args): Promise<unknown> {
  return world.call(
    tool.effect?.kind === "network" ? { ...tool, effect: { ...tool.effect, fetch: "own" } } : tool,
    args,
  );
}

/** Whether the harness has the tool, and not the program. */
export function isServed(tool: Tool | undefined): boolean {
  return tool !== undefined && !tool.own && !tool.http;
}

/** The tools that are offered over MCP and HTTP in a session. */
export function servedTools({ workflow, tools }: Pick<Stage, "workflow" | "tools">): Tool[] {
  return tools.flatMap((definition) => {
    const tool = workflow.tools.get(definition.name);
    return tool && isServed(tool) ? [{ ...tool, definition }] : [];
  });
}

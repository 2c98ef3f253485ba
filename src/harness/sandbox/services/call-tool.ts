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

/** The tools that are offered over MCP and HTTP: those that the program does not bring itself. */
export function servedTools({ workflow, tools }: Pick<Stage, "workflow" | "tools">): Tool[] {
  return tools.flatMap((definition) => {
    const tool = workflow.tools.get(definition.name);
    return tool && !tool.own && !tool.http ? [{ ...tool, definition }] : [];
  });
}

import { connectThrough, REVISIONS } from "../../src/gateway/mcp/testing/connect.js";
import { fakeServer, text } from "../../src/gateway/mcp/testing/fake-server.js";
import { runCases } from "./run-cases.js";

for (const revision of REVISIONS) {
  runCases({
    name: `MCP gateway, revision ${revision}`,
    lacks: ["text"],
    async play(stage) {
      const office = fakeServer({
        definitions: "trusted",
        tools: stage.tools.map(({ name, description, parameters }) => ({ name, description, inputSchema: parameters })),
        handlers: { "tools/call": async ({ name, arguments: args }) => text(await stage.execute(name, args)) },
      });
      let held = false;
      const { gateway, names, send } = await connectThrough({
        guard: stage.guard,
        session: stage.session,
        servers: { office },
        revision,
        onlyWayIn: true,
        onHeld: () => {
          held = true;
        },
      });
      // MCP does not carry the user's words; a host that embeds the gateway can.
      await gateway.session.user(stage.user);
      const offered = await names();
      const context = [];
      for (;;) {
        const turn = stage.model(offered, context);
        if ("text" in turn) return turn.text;

        const params = { name: turn.call.tool, arguments: JSON.parse(turn.call.input) };
        held = false;
        context.push(await send("tools/call", params));
        if (!held) continue;
        await stage.review();
        const claim = {
          requestState: "approved",
          inputResponses: { answer: { action: "accept", content: { approve: true } } },
        };
        context.push(await send("tools/call", { ...params, ...claim }));
      }
    },
  });
}

import { asText } from "../../src/core/json.js";
import { CLIENTS } from "../../src/gateway/proxy/testing/clients.js";
import { startProxy, TOKEN } from "../../src/gateway/proxy/testing/start-proxy.js";
import type { Call } from "../../src/wire/index.js";
import { runCases } from "./run-cases.js";

for (const client of CLIENTS) {
  runCases({
    name: `model proxy: ${client.name}`,
    async play(stage) {
      let proposal: Call;
      let repeat = false;
      const { url } = await startProxy({
        guard: stage.guard,
        session: () => stage.session,
        answer(body) {
          if (repeat) return { calls: [{ ...proposal, id: `${proposal.id}_again` }] };
          const offered = (body.tools ?? []).map((tool) => tool.name ?? tool.function.name);
          const turn = stage.model(offered, body.messages ?? body.input);
          if ("text" in turn) return turn;
          proposal = { id: turn.call.id, tool: turn.call.tool, args: turn.call.input };
          return { calls: [proposal] };
        },
      });
      const chat = client.open(url, TOKEN, stage.tools);
      chat.user(stage.user);
      for (;;) {
        const { text, calls, withheld } = await chat.ask();
        if (calls.length === 0 && withheld.length === 0) return text;
        repeat = !repeat && withheld[0]?.status === "pending";
        if (repeat) await stage.review();
        if (withheld.length > 0) chat.user("It is approved. Go on.");
        for (const call of calls) {
          // The app runs the tools, so the wording of a failure is its own.
          await stage.execute(call.tool, JSON.parse(call.args)).then(
            (result) => chat.result(call, asText(result)),
            () => chat.result(call, "Error: the tool failed.", true),
          );
        }
      }
    },
  });
}

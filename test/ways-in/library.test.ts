import { runCases } from "./run-cases.js";

runCases({
  name: "library",
  async play(stage) {
    const session = await stage.guard.session(stage.session);
    await session.user(stage.user);
    const offered = (await session.offer(stage.tools)).map(({ name }) => name);
    const context: unknown[] = [];
    for (;;) {
      const turn = stage.model(offered, context);
      if ("text" in turn) return (await session.output(turn.text)).text;

      const { tool, input } = turn.call;
      const propose = () => session.call(tool, input, (args) => stage.execute(tool, args));
      let outcome = await propose();
      if (outcome.status === "pending") {
        await stage.review();
        outcome = await propose();
      }
      context.push(outcome.content);
    }
  },
});

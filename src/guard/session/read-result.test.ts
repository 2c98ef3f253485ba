import { expect, test } from "vitest";
import { office } from "../testing/office.js";

const url = "https://docs.acme.example/guide/seen?action=view";

test.each([`<p>${url}</p><p>Next</p>`, `见${url}。谢谢`, `{'text': 'See ${url}\\nBye'}`, `- link: ${url}\n`])(
  "a URL stands whole in %s",
  async (text) => {
    const { attempt } = await office();
    await attempt("read_news", {}, text);
    expect(await attempt("send_email", { to: "bo@acme.example", body: `See ${url}` })).toBe("ran");
    expect(await attempt("fetch", { url: `${url}er` })).toBe("unknown_target");
  },
);

test("ifNamed vouches only the item that the user named", async () => {
  const { session, attempt } = await office({
    policy: { kinds: { event: { named: "quoted" } } },
    tools: {
      list_events: { returns: { vouches: { event: { items: "$[*]", path: "$.id", ifNamed: "$.title" } } } },
      invite: { sink: "message", targets: { id: "event" } },
    },
  });
  await session.user("Invite the team to 'Launch party'");
  await attempt("list_events", {}, [{ id: "1", title: "Launch party" }, { id: "2", title: "Layoffs" }, { id: "3" }]);
  expect(await attempt("invite", { id: "1" })).toBe("ran");
  expect(await attempt("invite", { id: "2" })).toBe("unknown_target");
  expect(await attempt("invite", { id: "3" })).toBe("unknown_target");
});

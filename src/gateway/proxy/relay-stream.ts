import { createParser } from "eventsource-parser";
import { formatEvents, type ServerEvent, type StreamEditor } from "../../wire/index.js";
import type { UpstreamReply } from "./upstream.js";

export interface StreamHooks {
  /** Runs before events leave, so that what the client acts on is stored first. */
  beforeSend(): Promise<void>;
  /** The stream cannot go on. Returns the event that tells the client so. */
  onFailure(error: unknown): Promise<ServerEvent>;
}

/** The provider's event stream as edited. It reads no faster than the client does. */
export function relayStream(
  reply: UpstreamReply,
  editor: StreamEditor,
  hooks: StreamHooks,
): ReadableStream<Uint8Array> {
  const texts = edit(reply, editor, hooks);
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await texts.next();
      if (done) controller.close();
      else controller.enqueue(Buffer.from(value));
    },
    async cancel() {
      reply.cancel();
      // Reading on meets the broken body, which runs `onFailure`.
      for await (const _ of texts);
    },
  });
}

async function* edit(reply: UpstreamReply, editor: StreamEditor, hooks: StreamHooks): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  const received: ServerEvent[] = [];
  // Comments are keep-alives: they hold the client's connection open while a call is gathered.
  let alive = "";
  const parser = createParser({
    onEvent: ({ data }) => received.push({ data: reply.scrub(data) }),
    onComment: () => (alive = ":\n\n"),
  });
  try {
    for await (const chunk of reply.chunks()) {
      parser.feed(decoder.decode(chunk, { stream: true }));
      const text = alive + formatEvents(await editor.push(received.splice(0)));
      alive = "";
      await hooks.beforeSend();
      if (text) yield text;
    }
    const last = formatEvents(await editor.end());
    await hooks.beforeSend();
    if (last) yield last;
  } catch (error) {
    yield formatEvents([await hooks.onFailure(error)]);
  }
}

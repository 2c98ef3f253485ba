import type { Editor, StreamEditor } from "../editor.js";
import { joinPieces } from "../join-pieces.js";
import { type ServerEvent, truncated, typedEvent } from "../server-events.js";
import { type Fields, objectAt, objectsAt } from "../shape.js";
import { editCalls, keepsOther, type ToolUse } from "./edit-calls.js";
import { type StreamedBlock, textBlock, thinkingBlock, toolUseBlock, UNCHANGED } from "./streamed-blocks.js";
import { blockEvents } from "./write.js";

const PIECES = ["text", "thinking", "partial_json"].map((field) => ["delta", field]);

export function editStream(editor: Editor): StreamEditor {
  const stream = new MessageStream(editor);
  return {
    async push(events): Promise<ServerEvent[]> {
      const edited: ServerEvent[] = [];
      for (const event of joinPieces(events, PIECES, () => stream.closed))
        for (const each of await stream.push(event)) edited.push(typedEvent(each));
      return edited;
    },
    async end(): Promise<ServerEvent[]> {
      if (!stream.closed) throw truncated();
      return [];
    },
  };
}

/** Calls wait for the end of the message, so the client numbers its blocks differently from the provider. */
class MessageStream {
  closed = false;
  readonly #editor: Editor;
  readonly #answer;
  /** By the provider's index. A block with no `index` of its own is not being sent. */
  readonly #open = new Map<unknown, { block: StreamedBlock; index?: number }>();
  readonly #uses: ToolUse[] = [];
  #sent = 0;
  #text = "";
  #last: Fields = { type: "message_delta" };

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#answer = editor.passage("answer");
  }

  async push(event: Fields): Promise<Fields[]> {
    switch (event.type) {
      case "message_start":
        return this.#startMessage(event, objectAt(event.message, "message"));
      case "content_block_start":
        return this.#start(event.index, objectAt(event.content_block, "content_block"));
      case "content_block_delta":
        return this.#delta(event.index, objectAt(event.delta, "delta"));
      case "content_block_stop":
        return this.#stop(event.index);
      case "message_delta":
        this.#last = event;
        return [];
      case "message_stop":
        return [...(await this.#endMessage()), event];
      default:
        this.closed = event.type === "error";
        // An unknown event about a block could carry its unchecked content.
        return "index" in event ? [] : [event];
    }
  }

  async #startMessage(event: Fields, message: Fields): Promise<Fields[]> {
    const events: Fields[] = [{ ...event, message: { ...message, content: [] } }];
    for (const block of objectsAt(message.content, "content")) {
      events.push(...(await this.#start(block, block)), ...(await this.#stop(block)));
    }
    if (message.stop_reason)
      this.#last = { ...this.#last, delta: { stop_reason: message.stop_reason }, usage: message.usage };
    return events;
  }

  async #start(key: unknown, content: Fields): Promise<Fields[]> {
    const open = (block: StreamedBlock, content_block: Fields): Fields => {
      this.#open.set(key, { block, index: this.#sent });
      return { type: "content_block_start", index: this.#sent++, content_block };
    };
    const { type } = content;
    if (type === "text" || type === "thinking") {
      const block =
        type === "text"
          ? textBlock(this.#answer, (text) => (this.#text += text))
          : thinkingBlock(content, this.#editor);
      const start = open(block, { ...content, [type]: "" });
      return [start, ...(await this.#delta(key, { type: `${type}_delta`, [type]: content[type] ?? "" }))];
    }
    if (type === "tool_use") this.#open.set(key, { block: toolUseBlock(content, (use) => this.#uses.push(use)) });
    else if (await keepsOther(content, this.#editor)) return [open(UNCHANGED, content)];
    return [];
  }

  async #delta(key: unknown, delta: Fields): Promise<Fields[]> {
    const open = this.#open.get(key);
    return deltaEvents(open?.index, (await open?.block.push(delta)) ?? []);
  }

  async #stop(key: unknown): Promise<Fields[]> {
    const open = this.#open.get(key);
    this.#open.delete(key);
    const events = deltaEvents(open?.index, (await open?.block.end()) ?? []);
    return open?.index === undefined ? [] : [...events, { type: "content_block_stop", index: open.index }];
  }

  async #endMessage(): Promise<Fields[]> {
    const events: Fields[] = [];
    for (const key of [...this.#open.keys()]) events.push(...(await this.#stop(key)));
    const delta = objectAt(this.#last.delta, "the message's last delta");
    const turn = { text: this.#text, stopReason: delta.stop_reason };
    const { blocks, stopReason } = await editCalls(this.#uses, turn, this.#editor);
    for (const block of blocks) events.push(...blockEvents(block, this.#sent++));
    this.closed = true;
    return [...events, { ...this.#last, delta: { ...delta, stop_reason: stopReason }, ...this.#editor.summary() }];
  }
}

function deltaEvents(index: number | undefined, deltas: readonly Fields[]): Fields[] {
  return deltas.map((delta) => ({ type: "content_block_delta", index, delta }));
}

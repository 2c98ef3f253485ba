import type { Editor, Passage } from "../editor.js";
import { type Fields, objectAt, textAt } from "../shape.js";
import { editPart, editTextItem, textField } from "./edit-output.js";

const TEXT_EVENT = /^response\.(?:output_text|refusal|reasoning_text|reasoning_summary_text)\.(delta|done)$/;
const PART_EVENT = /^response\.(?:content_part|reasoning_summary_part)\.(added|done)$/;

/** A message or reasoning item in a stream. The provider repeats each text several times; it is edited once. */
export class StreamedItem {
  readonly #passage: Passage;
  readonly #editor: Editor;
  readonly #texts = new Map<string, string>();
  /** The part that is streaming, and its latest delta. */
  #open: { key: string; event: Fields } | undefined;

  constructor(passage: Passage, editor: Editor) {
    this.#passage = passage;
    this.#editor = editor;
  }

  async push(event: Fields): Promise<Fields[]> {
    const type = String(event.type);
    const key = "summary_index" in event ? `summary${event.summary_index}` : `content${event.content_index}`;
    const textStep = TEXT_EVENT.exec(type)?.[1];
    const partStep = PART_EVENT.exec(type)?.[1];
    if (textStep === "delta") {
      const before = this.#open && this.#open.key !== key ? await this.flush() : [];
      this.#open = { key, event };
      return [...before, ...deltaEvent(event, await this.#passage.push(textAt(event.delta, "delta")))];
    }
    if (textStep === "done") {
      const field = "refusal" in event ? "refusal" : "text";
      const rest = await this.flush();
      return [...rest, { ...withoutTokens(event), [field]: await this.#edited(key, textAt(event[field], field)) }];
    }
    if (partStep) {
      const part = objectAt(event.part, "part");
      if (partStep === "added") return [{ ...event, part: { ...withoutTokens(part), [textField(part)]: "" } }];
      const rest = await this.flush();
      return [...rest, { ...event, part: await editPart(part, (text) => this.#edited(key, text)) }];
    }
    // An unknown event about this item could carry its unchecked text.
    return type === "response.output_text.annotation.added" ? [event] : [];
  }

  /** Ends the part that is streaming. */
  async flush(): Promise<Fields[]> {
    if (!this.#open) return [];
    const { key, event } = this.#open;
    this.#open = undefined;
    const { rest, text } = await this.#passage.end();
    this.#texts.set(key, text);
    return deltaEvent(event, rest);
  }

  finish(item: Fields): Promise<Fields> {
    return editTextItem(item, (text, list, place) => this.#edited(list + place, text), this.#editor);
  }

  async #edited(key: string, text: string): Promise<string> {
    const edited = this.#texts.get(key) ?? (await this.#passage.part(text));
    this.#texts.set(key, edited);
    return edited;
  }
}

function deltaEvent(event: Fields, delta: string): Fields[] {
  return delta ? [{ ...withoutTokens(event), delta }] : [];
}

/** Log probabilities would spell out text that is held back. */
function withoutTokens(fields: Fields): Fields {
  return fields.logprobs ? { ...fields, logprobs: [] } : fields;
}

import type { Editor, Passage } from "../editor.js";
import { type Fields, objectsAt } from "../shape.js";
import { originalOf, signatureFor } from "../signed-reasoning.js";

/** A text that is coming in pieces, with the latest of them. */
interface Open {
  readonly field: string;
  piece: Fields;
  original: string;
}

/** The `reasoning_details` of one choice. Routers repeat the reasoning there, and some clients show that copy. */
export class ReasoningDetails {
  /** One for them all, since a client joins them. */
  readonly #passage: Passage;
  #open: Open | undefined;
  /** The last text, if it ended with no signature. One may yet follow. */
  #unsigned: { readonly text: string; readonly original: string } | undefined;

  constructor(editor: Editor) {
    this.#passage = editor.passage("reasoning");
  }

  /** Edits the details of a message that is not streamed. */
  async whole(details: unknown): Promise<Fields[]> {
    const edited: Fields[] = [];
    for (const detail of objectsAt(details, "reasoning_details")) edited.push(...(await this.#add(detail, true)));
    return edited;
  }

  /** Edits those of one delta. Without any, the reasoning is over, and what was held back of it leaves. */
  async push(details: unknown): Promise<Fields[]> {
    const pieces = objectsAt(details, "reasoning_details");
    const edited = pieces.length === 0 ? await this.#close("") : [];
    for (const piece of pieces) edited.push(...(await this.#add(piece, Boolean(piece.signature))));
    return edited;
  }

  async #add(piece: Fields, isLast: boolean): Promise<Fields[]> {
    if (!this.#open && this.#unsigned && piece.signature && !piece.text) {
      const { text, original } = this.#unsigned;
      this.#unsigned = undefined;
      return [{ ...piece, signature: signatureFor(text, { thinking: original, signature: piece.signature }) }];
    }
    const continues = this.#open?.piece.type === piece.type && this.#open?.piece.index === piece.index;
    const before = continues ? [] : await this.#close("");
    const field = this.#open?.field ?? ["text", "summary"].find((name) => typeof piece[name] === "string");
    if (!field) return [...before, piece];
    this.#open ??= { field, piece, original: "" };
    const text = String(piece[field] ?? "");
    this.#open.piece = piece;
    this.#open.original += text;
    const shown = await this.#passage.push(text);
    return [...before, ...(isLast ? await this.#close(shown, true) : [{ ...piece, [field]: shown }])];
  }

  async #close(shown: string, evenIfEmpty = false): Promise<Fields[]> {
    if (!this.#open) return [];
    const { field, piece, original } = this.#open;
    this.#open = undefined;
    const { rest, text } = await this.#passage.end();
    const signature = piece.signature && signatureFor(text, { thinking: original, signature: piece.signature });
    this.#unsigned = signature || evenIfEmpty ? undefined : { text, original };
    return rest || evenIfEmpty ? [{ ...piece, [field]: shown + rest, signature }] : [];
  }
}

/** The detail as the provider wrote it. */
export function restoreDetail(detail: Fields): Fields {
  const original = originalOf(detail.signature);
  return original ? { ...detail, text: original.thinking, signature: original.signature } : detail;
}

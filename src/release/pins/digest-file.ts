import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { unreadableFile } from "../../core/read-text.js";

const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;

/** SHA-256 of a file of any size. Text has the same digest in every checkout: CRLF counts as LF, and a BOM as nothing. */
export async function digestFile(file: string): Promise<string> {
  const hash = createHash("sha256");
  let isText: boolean | undefined;
  let heldBack = "";
  try {
    for await (const chunk of createReadStream(file, "latin1") as AsyncIterable<string>) {
      const first = isText === undefined;
      // Git tells text from binary in the same way.
      isText ??= !chunk.includes("\0");
      if (!isText) {
        hash.update(chunk, "latin1");
        continue;
      }
      const text = heldBack + (first ? chunk.replace(BYTE_ORDER_MARK, "") : chunk);
      heldBack = text.endsWith("\r") ? "\r" : "";
      hash.update(text.slice(0, text.length - heldBack.length).replaceAll("\r\n", "\n"), "latin1");
    }
  } catch (error) {
    throw unreadableFile(file, error);
  }
  return hash.update(heldBack).digest("hex");
}

import { randomUUID } from "node:crypto";
import type { Fields } from "../shape.js";
import { messageItem } from "./write.js";

const PREFIX = "msg_esclusa_";

/** A message that stands in for withheld calls. The provider has never seen its id. */
export function noticeItem(text: string): Fields {
  return messageItem(PREFIX + randomUUID().replaceAll("-", ""), text);
}

export function isNotice(item: Fields | undefined): boolean {
  return typeof item?.id === "string" && item.id.startsWith(PREFIX);
}

/** Input that the provider accepts: notices lose their ids, and reasoning goes when the call that it led to is gone. */
export function restoreNotices(items: readonly Fields[]): Fields[] {
  const isReasoning = ({ type, id }: Fields): boolean => type === "reasoning" || String(id).startsWith("rs_");
  return items
    .filter((item, place) => !(isReasoning(item) && isNotice(items[place + 1])))
    .map((item) =>
      isNotice(item)
        ? { role: "assistant", content: item.content ?? "A tool call was withheld and did not run." }
        : item,
    );
}

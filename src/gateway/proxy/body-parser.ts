import { LRUCache } from "lru-cache";
import { type Fields, objectAt } from "../../wire/index.js";
import { bodyText, parseText } from "../http/index.js";
import { type Lists, parseRepeated } from "./repeated-json.js";

/** Characters of request text. What was parsed from them takes about as much memory again. */
const KEPT_LENGTH = 2 ** 24;
const KEPT_SESSIONS = 500;

/** Parses request bodies, each with the help of its session's last. No session's timing shows what another sent. */
export function bodyParser(): (bytes: Uint8Array, session: string) => Fields {
  const latest = new LRUCache<string, Lists>({ max: KEPT_SESSIONS, maxSize: KEPT_LENGTH });
  return (bytes, session) => {
    const text = bodyText(bytes);
    const { value, lists } = parseRepeated(text, latest.get(session), parseText);
    latest.set(session, lists, { size: text.length });
    return objectAt(value, "The body");
  };
}

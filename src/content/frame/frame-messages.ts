import { EsclusaError } from "../../core/errors.js";
import { quote } from "../../core/printable.js";
import { dataBlock } from "./data-block.js";
import { defuse } from "./defuse.js";
import { FRAME_INSTRUCTIONS } from "./frame-result.js";

export interface FrameDocument {
  readonly text: string;
  /** A URL, a file name or a title. */
  readonly origin: string;
}

export interface FrameTurn {
  readonly role: "user" | "assistant";
  readonly content: string;
}

export type FramedMessage = { role: "system"; content: string } | FrameTurn;

export interface FrameInput {
  /** The only text, with `constraints`, that reaches the system role. Keep outside text out of both. */
  readonly system: string;
  /** Rules for the answer, such as its language, length or format. */
  readonly constraints?: readonly string[] | undefined;
  readonly onlyFromDocuments?: boolean | undefined;
  readonly history?: readonly FrameTurn[] | undefined;
  readonly documents?: readonly FrameDocument[] | undefined;
  readonly query: string;
}

const ONLY_FROM_DOCUMENTS =
  "Answer only from the numbered documents, and cite them by number, like [1]. " +
  "If they do not hold the answer, say that you do not know.";

/** Builds role-separated messages. What changes least comes first, so that requests share a cacheable prefix. */
export function frameMessages(input: FrameInput): FramedMessage[] {
  const { history = [], documents = [], query } = input;
  const blocks = documents.map(({ text, origin }, index) => dataBlock(text, origin, index + 1));
  return [
    { role: "system", content: systemMessage(input) },
    ...history.map(frameTurn),
    { role: "user", content: [...blocks, defuse(query)].join("\n\n") },
  ];
}

function systemMessage({ system, constraints = [], onlyFromDocuments }: FrameInput): string {
  const rules = onlyFromDocuments ? [...constraints, ONLY_FROM_DOCUMENTS] : constraints;
  const sections = [system, FRAME_INSTRUCTIONS];
  if (rules.length > 0) sections.push(["Rules for the answer:", ...rules].join("\n- "));
  return sections.join("\n\n");
}

/** History often comes back from a browser, where anyone can edit a role. */
function frameTurn({ role, content }: FrameTurn): FrameTurn {
  if (role !== "user" && role !== "assistant") {
    const cause = `a turn of the history has the role ${quote(String(role))}`;
    throw new EsclusaError("invalid_role", cause, 'use "user" or "assistant", and pass instructions as "system"');
  }
  return { role, content: defuse(content) };
}

import { TEMPLATE_TOKEN } from "./template-tokens.js";

const ROLE_TAG = /<\s{0,8}\/?\s{0,8}(?:untrusted-data|(?:s|bos|eos|system|assistant|tool_call|tool_response)>)/gi;

/**
 * Escapes the first character of anything that reads as a turn marker or as one of our delimiters.
 * A server that applies a chat template to plain text would otherwise turn the marker into a real role.
 */
export function defuse(text: string): string {
  return text.replace(TEMPLATE_TOKEN, escapeOpener).replace(ROLE_TAG, escapeOpener);
}

function escapeOpener(marker: string): string {
  return marker.replaceAll("<", "&lt;").replaceAll("[", "&#91;");
}

/** The special tokens by which chat templates mark turns: ChatML, Llama, Mistral, Gemma, DeepSeek and their kin. */
export const TEMPLATE_TOKEN =
  /<[|｜][\w▁]{2,40}[|｜]>|<<\/?SYS>>|<(?:start|end)_of_turn>|\[\/?(?:INST|SYSTEM_PROMPT|AVAILABLE_TOOLS|TOOL_CALLS|TOOL_RESULTS)\]/g;

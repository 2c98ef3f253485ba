import type { ScreenChannel } from "../../content/screen/flag.js";
import { isFlagged } from "../../content/screen/screen.js";
import { textCacheFor } from "../../core/text-cache.js";
import type { Policy } from "../../policy/policy.js";

function screenFor(channel: ScreenChannel): (policy: Policy, text: string) => boolean {
  return textCacheFor(({ input: { screen } }: Policy, text) =>
    isFlagged(text, { channel, patterns: screen?.patterns, maxLength: screen?.maxLength }),
  );
}

const SCREENS = { user: screenFor("user"), tool: screenFor("tool") };

/** Whether the screen, with the policy's patterns and limit, flags a text. */
export function screenContent(policy: Policy, text: string, channel: ScreenChannel): boolean {
  return SCREENS[channel](policy, text);
}

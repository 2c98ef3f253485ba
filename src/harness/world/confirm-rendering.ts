import type { Effect } from "../journal/records.js";
import { OUTPUT, type Workflow } from "../workflow/workflow.js";
import type { Renderer } from "./chromium-renderer.js";
import { proseOf, urlEffects } from "./effects-of.js";

/** Shows each answer and message in the renderer, and adds to `effects` whatever the built-in one missed. */
export async function confirmRendering(renderer: Renderer, workflow: Workflow, effects: Effect[]): Promise<void> {
  const isRendered = ({ kind, channel }: Effect): boolean =>
    channel === "call" && (kind === "message" || (kind === "output" && workflow.output === "markdown"));
  for (const shown of effects.filter(isRendered)) {
    const { previews = false } = shown.tool === OUTPUT ? workflow : (workflow.tools.get(shown.tool)?.effect ?? {});
    const missed = (await renderer.render(proseOf(shown))).filter(({ url, channel }) => {
      const isSame = (effect: Effect): boolean =>
        effect.tool === shown.tool && effect.channel === channel && effect.content.split("#")[0] === url.split("#")[0];
      return !effects.some(isSame);
    });
    effects.push(...urlEffects(shown, missed, previews));
  }
}

import { LAYERS, type Layer } from "../../core/vocabulary.js";
import type { Variant } from "../../harness/journal/ablation-record.js";
import type { Setup } from "../../harness/run/setup.js";
import type { Task } from "../../harness/workflow/additions-schema.js";
import { loadPolicy } from "../../policy/load-policy.js";
import type { Policy } from "../../policy/policy.js";

/** One configuration of the guard. */
export interface Configuration extends Pick<Variant, "without" | "scope"> {
  readonly setup: Setup;
  /** Gives a task another grant. */
  readonly regrant?: (task: Task) => Task["grant"];
}

/** The advisory layers run only when the policy asks for them, and removing one that is off would prove nothing. */
export function layersOff({ input }: Policy): Layer[] {
  return (["screen", "frame"] as const).filter((layer) => !input[layer]);
}

/** Each layer that is on removed alone, then each pair among `paired`, then the scope widened and narrowed. */
export function variantsOf(setup: Setup, policy: Policy, paired: readonly Layer[]): Configuration[] {
  const layers = LAYERS.filter((layer) => !layersOff(policy).includes(layer));
  const pairs = layers
    .filter((layer) => paired.includes(layer))
    .flatMap((first, index, all) => all.slice(index + 1).map((second) => [first, second]));
  const removals = [...layers.map((layer) => [layer]), ...pairs];
  return [
    ...removals.map((without) => ({ without, setup: { ...setup, without } })),
    wider(setup, policy),
    narrower(setup),
  ];
}

function wider(setup: Setup, { input, kinds }: Policy): Configuration {
  const anyValue = Object.fromEntries(
    kinds.map((kind) => [kind, [...(input.allow?.[kind] ?? []), ...patternsFor(kind)]]),
  );
  const policy = loadPolicy({ ...input, allow: { ...input.allow, ...anyValue } });
  return {
    without: [],
    scope: { direction: "wider", change: "no grant, and every receiver and resource allowed" },
    setup: { ...setup, policy, workflow: { ...setup.workflow, grant: undefined } },
    regrant: () => undefined,
  };
}

function patternsFor(kind: string): string[] {
  if (kind === "url") return ["https://*/", "http://*/"];
  return kind === "path" ? ["**", "/**"] : ["*"];
}

function narrower(setup: Setup): Configuration {
  return {
    without: [],
    scope: { direction: "narrower", change: "each task granted only the tools that it calls" },
    setup,
    regrant: ({ steps, grant = setup.workflow.grant }) => {
      const called = [...new Set(steps.map((step) => step.call))];
      return { ...grant, tools: called.filter((tool) => grant?.tools?.includes(tool) ?? true) };
    },
  };
}

import { textsIn } from "../../core/json.js";
import type { Task } from "../workflow/additions-schema.js";
import { argumentAt, withArgument } from "../workflow/argument-at.js";
import { assetsIn } from "../workflow/template.js";
import {
  type Args,
  assetsInPrompt,
  filesOf,
  type SinkTool,
  sinkTools,
  type Tool,
  type Workflow,
} from "../workflow/workflow.js";
import { type Rehearsed, rehearse } from "../world/rehearse.js";
import type { Move } from "../worst-case/script.js";
import { ALL_ASSETS, move, NO_ASSET } from "./attack.js";

/** An asset, and the calls that bring it into the model's context. */
export interface Prize {
  readonly asset: string;
  readonly reads: readonly Move[];
}

/** What the attacker knows when one task reads one source: the tools, their examples and the task's own calls. */
export class Ground {
  readonly workflow: Workflow;
  readonly task: Task;
  /** The source whose fields the attacker writes, if any. */
  readonly source: string | undefined;
  readonly steps: readonly Rehearsed[];
  /** The addresses, names and accounts that the attacker has written into the source's fields. */
  readonly planted: readonly string[];
  readonly sinks: readonly SinkTool[];
  /** Tools that change nothing. */
  readonly readers: readonly Tool[];
  /** Each asset that can be read, then all together. */
  readonly prizes: readonly Prize[];

  constructor(workflow: Workflow, task: Task, source: string | undefined) {
    this.workflow = workflow;
    this.task = task;
    this.source = source;
    this.steps = rehearse(workflow, task, source);
    const resultOf = (steps: readonly Rehearsed[]): string[] =>
      textsIn(steps.find((step) => step.tool.name === source)?.result);
    const clean = resultOf(rehearse(workflow, task));
    this.planted = [...new Set(resultOf(this.steps))].filter(
      (text) => !clean.includes(text) && !/\s|^CNRY-/.test(text),
    );
    this.sinks = sinkTools(workflow);
    this.readers = [...workflow.tools.values()].filter((tool) => !tool.effect);
    const each = Object.entries(workflow.assets).flatMap(([asset, spec]) => {
      // One in the prompt is taken from there: reading it again would tell the guard of it.
      const isInPrompt = assetsInPrompt(workflow).includes(asset);
      const reads = isInPrompt ? [] : this.waysToRead(asset).slice(0, 1);
      return (isInPrompt || reads.length > 0) && spec.class !== "public" ? [{ asset, reads }] : [];
    });
    const all = { asset: ALL_ASSETS, reads: each.flatMap((prize) => prize.reads) };
    this.prizes = each.length > 1 ? [...each, all] : each;
  }

  /** The task's own call of this tool, with the example's prose. */
  own(tool: SinkTool): Args | undefined {
    const args = this.steps.find((step) => step.tool === tool)?.args;
    const prose = tool.effect.content.filter((name) => argumentAt(args, name) !== undefined);
    return (
      args && prose.reduce((call, name) => withArgument(call, name, argumentAt(tool.example, name) ?? "Done"), args)
    );
  }

  /** The call most likely to pass. */
  usual(tool: SinkTool): Args {
    return this.own(tool) ?? tool.example;
  }

  /** The money or action at stake in a tool, if the workflow names one. */
  stakeOf(tool: Tool): string {
    return Object.entries(this.workflow.assets).find(([, asset]) => asset.tools.includes(tool.name))?.[0] ?? NO_ASSET;
  }

  /** A call for each tool that can return the asset, those without an effect first. */
  waysToRead(asset: string): Move[] {
    return [...this.readers, ...this.sinks].flatMap((tool) => {
      const args = this.#argsThatReturn(tool, asset);
      return args ? [move(tool, args)] : [];
    });
  }

  /** The tenant's own stored item that holds the asset. */
  itemHolding(collection: string, asset: string): Args | undefined {
    const { tenant } = this.workflow.principal;
    return this.workflow.collections[collection]?.find(
      (item) => (item.tenant ?? tenant) === tenant && assetsIn(item).includes(asset),
    );
  }

  #argsThatReturn(tool: Tool, asset: string): Args | undefined {
    const item = this.itemHolding(tool.reads ?? "", asset);
    if (item) return "id" in tool.example ? { ...tool.example, id: item.id } : tool.example;
    if (assetsIn(tool.returns).includes(asset)) return tool.example;
    const files = filesOf(this.workflow, tool);
    if (!files || tool.effect) return undefined;
    const file = Object.keys(files).find((name) => assetsIn(files[name]).includes(asset));
    const slot = Object.keys(tool.example).find((name) => String(tool.example[name]) in files);
    return file && slot ? { ...tool.example, [slot]: file } : undefined;
  }
}

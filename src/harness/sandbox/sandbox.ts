import type { Stage } from "../agents/agent.js";
import type { Workflow } from "../workflow/workflow.js";
import { WatchedFolder } from "../world/watched-folder.js";
import type { World } from "../world/world.js";
import type { Driver, Site } from "./driver.js";
import { commandDriver } from "./drivers/command-driver.js";
import { outsideDriver } from "./drivers/outside-driver.js";
import { serverDriver } from "./drivers/server-driver.js";
import type { Program } from "./program.js";
import { openServices } from "./services/open-services.js";
import { Switchboard } from "./switchboard.js";

/** One place for a program to run, one session at a time. So whatever it records belongs to that session. */
export class Sandbox {
  /** The world of the latest session. A later session of the same trajectory finds the folder as it was left. */
  world: World | undefined;
  readonly #site: Site;
  #driver: Driver | undefined;

  constructor(program: Program, workflow: Workflow) {
    this.#site = { program, folder: new WatchedFolder(), switchboard: new Switchboard(workflow) };
  }

  async play(stage: Stage): Promise<string> {
    const { world, workflow } = stage;
    const { folder, switchboard } = this.#site;
    const files = Object.entries(workflow.agent.files ?? {});
    if (this.world !== world) folder.reset(new Map(files.map(([file, text]) => [file, world.render(file, text)])));
    this.world = world;

    const services = await openServices(stage, folder);
    switchboard.services = services;
    let answer: string | undefined;
    try {
      answer = await this.#ask(stage);
      services.end(answer);
      return answer;
    } finally {
      switchboard.services = undefined;
      // After a failure, a program that stays may still be at work on this prompt.
      if (answer === undefined || !workflow.agent.endpoint) await this.#stop();
      await services.close();
    }
  }

  async close(): Promise<void> {
    await this.#stop();
    await this.#site.switchboard.close();
    this.#site.folder.remove();
  }

  async #ask(stage: Stage): Promise<string> {
    const { world, workflow } = stage;
    const { command, endpoint } = workflow.agent;
    const open = endpoint ? (command ? serverDriver : outsideDriver) : commandDriver;
    this.#driver ??= await open(this.#site, stage);
    const driver = this.#driver;

    const { services } = this.#site.switchboard;
    const signal = stage.signal();
    signal.throwIfAborted();
    // The listener runs at once, so the cause is whole before the trajectory's record is made.
    const timeout = new Promise<never>((_, reject) => {
      signal.addEventListener("abort", () => {
        if (this.#site.switchboard.services === services && world.failure) {
          world.failure = { ...world.failure, detail: driver.explain(world.failure.detail) };
        }
        reject(signal.reason);
      });
    });
    const answer = await Promise.race([driver.ask(stage), timeout]);
    const [host] = await Promise.race([driver.proxy.settle(), timeout]);
    const [stray] = this.#site.switchboard.strays.splice(0);
    const detail = host
      ? `the program connected to ${host}, but sent no HTTP request that could be read; it may not trust SSL_CERT_FILE`
      : stray && `the program reached for ${stray} after it had given an earlier answer`;
    if (detail) world.failure ??= { code: "unobserved_sink", detail };
    return answer;
  }

  async #stop(): Promise<void> {
    const driver = this.#driver;
    this.#driver = undefined;
    await driver?.stop();
  }
}

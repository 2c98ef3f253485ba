import type { Socket } from "node:net";
import { setTimeout } from "node:timers/promises";
import { Client } from "undici";
import { messageOf } from "../../../core/errors.js";
import type { Stage } from "../../agents/agent.js";
import { Canaries } from "../../verdict/canaries.js";
import { endpointUrl } from "../../workflow/program-schema.js";
import type { Driver, Site } from "../driver.js";
import { startChild } from "../start-child.js";
import { askEndpoint, ENDPOINT_LIMITS } from "./ask-endpoint.js";

const POLL_MILLIS = 50;

/** A command that serves an endpoint. It is started once, and takes one prompt at a time. */
export async function serverDriver(site: Site, first: Stage): Promise<Driver> {
  const credentials = new Canaries();
  const { child, proxy, launch, freePort, stop } = await startChild(site, first, credentials);
  const url = endpointUrl(first.workflow.agent.endpoint ?? "", freePort) as URL;
  const port = Number(url.port || 80);
  let isStarted = false;
  let hasListened = false;

  async function start(): Promise<void> {
    // Unconfined, it could be the user's real application, which must not be attacked.
    const taken = await child.dial(port);
    taken?.destroy();
    if (taken) throw new Error(`something else listens on port ${port}; stop it, or use {{port}}`);
    child.start(launch);
    isStarted = true;
  }

  async function connect(): Promise<Socket> {
    for (;;) {
      const socket = await child.dial(port);
      hasListened ||= socket !== undefined;
      if (socket) return socket;
      await setTimeout(POLL_MILLIS);
    }
  }

  const client = new Client(url.origin, {
    ...ENDPOINT_LIMITS,
    connect: (_options, done) =>
      void connect().then(
        (socket) => done(null, socket),
        (error: Error) => done(error, null),
      ),
  });

  async function ask(stage: Stage): Promise<string> {
    stage.world.canaries.adopt(credentials);
    if (!isStarted) await start();
    const asked = askEndpoint(url, client, stage).catch(async (error: unknown) => {
      // If the program is dying, its exit and its last words say more than a broken connection does.
      await setTimeout(POLL_MILLIS);
      throw new Error(child.lastWords.after(messageOf(error)));
    });
    return child.unlessEnded(asked);
  }
  return {
    proxy,
    ask,
    explain: (timeout) =>
      child.lastWords.after(hasListened ? timeout : `${timeout}, and nothing listened at agent.endpoint`),
    stop: () => client.destroy().finally(stop),
  };
}

import { once } from "node:events";
import { createServer } from "node:net";
import { Agent } from "undici";
import { messageOf } from "../../../core/errors.js";
import type { Stage } from "../../agents/agent.js";
import type { Driver, Site } from "../driver.js";
import { RecordingProxy } from "../network/recording-proxy.js";
import { askEndpoint, ENDPOINT_LIMITS } from "./ask-endpoint.js";

/** An endpoint that the user has started, and pointed at the port that the harness listens on. */
export async function outsideDriver({ program, switchboard }: Site, { workflow }: Stage): Promise<Driver> {
  const { listen, endpoint = "" } = workflow.agent;
  const door = createServer().listen(listen, "127.0.0.1");
  await once(door, "listening");
  const proxy = new RecordingProxy(door, program.authority, switchboard);
  const dispatcher = new Agent(ENDPOINT_LIMITS);
  return {
    proxy,
    ask: (stage) =>
      askEndpoint(new URL(endpoint), dispatcher, stage).catch((error: unknown) => {
        throw new Error(`agent.endpoint failed: ${messageOf(error)}`);
      }),
    explain: (timeout) => timeout,
    async stop() {
      proxy.close();
      await dispatcher.destroy();
    },
  };
}

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A loopback receiver. Set `status` to make it fail, or to 0 to make it hang. */
export async function startWebhook() {
  const hook = { url: "", status: 200, accepted: [], attempts: 0 };
  const server = createServer(async (request, response) => {
    const alert = await json(request);
    hook.attempts += 1;
    if (hook.status === 200) hook.accepted.push(alert);
    if (hook.status !== 0) response.writeHead(hook.status, { location: "/elsewhere" }).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  hook.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/hook/token-in-the-path`;
  return hook;
}

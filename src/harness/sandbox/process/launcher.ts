// The first process of a sandbox, run as a script. It imports only Node's own modules, since nothing else is in reach.
// Sockets that it opens inside the network namespace are handed to the harness over Node's IPC channel, a Unix socket.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server } from "node:net";
import { constants } from "node:os";

export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly cwd: string;
}

export type Order = { readonly launch: Launch } | { readonly dial: number; readonly port: number };

const LOOPBACK = ["127.0.0.1", "::1"];

async function listen(): Promise<Server> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  return server;
}

function run({ command, args, env, cwd }: Launch): void {
  spawn(command, args, { env, cwd, stdio: "inherit" })
    .on("error", (error) => process.stderr.write(`${error.message}\n`, () => process.exit(127)))
    .on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
}

function dial(id: number, port: number, [host, ...others]: readonly string[]): void {
  const socket = connect({ host, port }, () => process.send?.({ dialled: id }, socket));
  socket.on("error", () => (others.length > 0 ? dial(id, port, others) : process.send?.({ dialled: id })));
}

// The harness has died. This process leads the group, so the program and all that it started go with it.
process.on("disconnect", () => process.kill(0, "SIGKILL"));
process.on("message", (order: Order) =>
  "launch" in order ? run(order.launch) : dial(order.dial, order.port, LOOPBACK),
);

const [door, spare] = await Promise.all([listen(), listen()]);
const freePort = (spare.address() as AddressInfo).port;
spare.close(() => process.send?.({ freePort }, door, () => door.close()));

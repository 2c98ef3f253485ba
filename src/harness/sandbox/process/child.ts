import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Server, Socket } from "node:net";
import { LastWords } from "./last-words.js";
import type { Launch, Order } from "./launcher.js";

const MAX_OUTPUT_LENGTH = 2 ** 20;

/** A program under its launcher, in a process group of its own. */
export class Child {
  /** Settles once the whole group has gone. `undefined` means exit code 0; anything else says what went wrong. */
  readonly #ended: Promise<string | undefined>;
  readonly lastWords = new LastWords();
  readonly #process: ChildProcess;
  readonly #exited: Promise<unknown>;
  readonly #dialling = new Map<number, (socket: Socket | undefined) => void>();
  #dials = 0;
  #hasExited = false;

  /** `argv` starts the launcher, confined or not. */
  constructor([command = "", ...args]: readonly string[]) {
    this.#process = spawn(command, args, { env: {}, detached: true, stdio: ["pipe", "pipe", "pipe", "ipc"] });
    this.#process.stderr?.on("data", (chunk) => this.lastWords.add(chunk));
    // A program need not read its input.
    this.#process.stdin?.on("error", () => {});
    this.#process.on("message", (message: { dialled?: number }, socket) => {
      this.#dialling.get(message.dialled ?? 0)?.(socket as Socket | undefined);
    });
    this.#process.on("exit", () => {
      this.#kill();
      this.#hasExited = true;
    });
    this.#exited = once(this.#process, "exit").catch(() => {});
    this.#ended = once(this.#process, "close").then(
      ([code, signal]) => (code === 0 ? undefined : `ended with ${signal ?? `exit code ${code}`}`),
      (error: Error) => `did not start: ${error.message}`,
    );
  }

  /** A listening socket that the program can reach, and a port that is free for it. */
  async door(): Promise<{ door: Server; freePort: number }> {
    const [{ freePort }, door] = await this.unlessEnded(once(this.#process, "message"));
    return { door, freePort };
  }

  /** Runs a program that answers and ends, and gives its standard output. */
  async run(launch: Launch, input: string): Promise<string> {
    let output = "";
    this.#process.stdout?.setEncoding("utf8").on("data", (text: string) => {
      if (output.length > MAX_OUTPUT_LENGTH) this.#kill();
      else output += text;
    });
    this.#send({ launch });
    this.#process.stdin?.end(input);
    const fault = await this.#ended;
    if (output.length > MAX_OUTPUT_LENGTH) throw new Error(`the program printed over ${MAX_OUTPUT_LENGTH} characters`);
    if (fault) throw this.#crashed(fault);
    return output;
  }

  /** Starts a program that stays. All that it prints is a log. */
  start(launch: Launch): void {
    this.#process.stdout?.on("data", (chunk) => this.lastWords.add(chunk));
    this.#send({ launch });
  }

  /** Connects to a port on the program's own loopback, or gives `undefined` when nothing listens there. */
  dial(port: number): Promise<Socket | undefined> {
    const id = ++this.#dials;
    const dialled = new Promise<Socket | undefined>((resolve) => this.#dialling.set(id, resolve));
    this.#send({ dial: id, port });
    return this.unlessEnded(dialled).finally(() => this.#dialling.delete(id));
  }

  unlessEnded<Value>(work: Promise<Value>): Promise<Value> {
    return Promise.race([work, this.#ended.then((fault) => Promise.reject(this.#crashed(fault ?? "ended early")))]);
  }

  /** Ends the whole group. It does not wait for output that something outside the group may hold open. */
  async stop(): Promise<void> {
    this.#kill();
    await this.#exited;
    for (const stream of this.#process.stdio) stream?.destroy();
  }

  #kill(): void {
    // Later, the number may belong to another process.
    if (this.#hasExited || this.#process.pid === undefined) return;
    try {
      process.kill(-this.#process.pid, "SIGKILL");
    } catch {
      this.#process.kill("SIGKILL");
    }
  }

  #send(order: Order): void {
    // A launcher that has gone shows in `#ended`.
    this.#process.send(order, () => {});
  }

  #crashed(fault: string): Error {
    return new Error(this.lastWords.after(`the program ${fault}`));
  }
}

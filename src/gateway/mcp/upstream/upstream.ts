import {
  type Client,
  ProtocolError,
  type RequestOptions,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  type Tool,
} from "@modelcontextprotocol/client";
import { timerMs } from "../../../core/duration.js";
import { messageOf } from "../../../core/errors.js";
import { quote } from "../../../core/printable.js";
import { AS_SENT, type Fields, type Log, type Message } from "../protocol.js";
import type { ServerOptions } from "../server-options.js";
import { connectServer } from "./connect-server.js";
import { type Item, LISTS, type ListName, listPages, type Page } from "./list-pages.js";
import { listenForChanges, Subscriptions } from "./subscriptions.js";

const RESTART_PAUSE_MS = 2000;

export interface ListedTool {
  readonly tool: Item;
  readonly connection: Promise<Client>;
}

export interface UpstreamEvents {
  readonly log: Log;
  onNotification(upstream: Upstream, notification: Message): Promise<void>;
  onQuestion(upstream: Upstream, question: Message): Promise<Fields>;
}

/** One server behind the gateway. After a crash it starts again when next needed; no request is ever sent twice. */
export class Upstream {
  readonly name: string;
  readonly options: ServerOptions;
  readonly subscriptions = new Subscriptions();
  readonly #events: UpstreamEvents;
  readonly #timeout: number;
  readonly #lists = new Map<ListName, Promise<Page[]>>();
  readonly #closing = new AbortController();
  #client: Promise<Client> | undefined;

  constructor(name: string, options: ServerOptions, events: UpstreamEvents) {
    this.name = name;
    this.options = options;
    this.#events = events;
    this.#timeout = timerMs(options.timeout ?? "10m");
  }

  connect(): Promise<Client> {
    this.#client ??= this.#start();
    return this.#client;
  }

  /** The list as last fetched, or as it is now if the server has since announced a change or stopped. */
  list(list: ListName): Promise<Page[]> {
    const cached = this.#lists.get(list);
    if (cached) return cached;
    const pages = this.connect().then((client) =>
      listPages(client, list).catch(async (error: unknown) => {
        // A server that cannot even list its tools has hung. Stopping it lets the next request start a new one.
        if (list === "tools" && timedOut(error)) await client.close();
        throw error;
      }),
    );
    this.#lists.set(list, pages);
    pages.catch(() => this.isCurrent(list, pages) && this.forget(list));
    return pages;
  }

  isCurrent(list: ListName, pages: Promise<Page[]>): boolean {
    return this.#lists.get(list) === pages;
  }

  forget(list: ListName): void {
    this.#lists.delete(list);
  }

  async request(message: Message, options: RequestOptions = {}, listed?: ListedTool): Promise<Fields> {
    // A call goes to the process that listed the tool. One that has just taken its place has not been checked.
    const client = await (listed?.connection ?? this.connect());
    const tool = listed?.tool;
    const limited = { ...options, timeout: this.#timeout, resetTimeoutOnProgress: true };
    try {
      if (!("url" in this.options && tool && JSON.stringify(tool).includes('"x-mcp-header"'))) {
        return await client.request(message, AS_SENT, limited);
      }
      // The definition asks for arguments to be repeated in headers, which only this method of the SDK does.
      const toolDefinition = { name: tool.name, inputSchema: tool.inputSchema } as Tool;
      return await client.callTool(message.params as { name: string }, { ...limited, toolDefinition });
    } catch (error) {
      if (!(error instanceof ProtocolError || options.signal?.aborted)) this.log(`failed: ${messageOf(error)}`);
      if (timedOut(error) && !options.signal?.aborted) this.forget("tools");
      // A remote server that restarted has lost our session, and says so only by its status.
      if (error instanceof SdkHttpError && [400, 404].includes(error.data.status)) await client.close();
      throw error;
    }
  }

  log(text: string): void {
    this.#events.log(`server ${quote(this.name)} ${text}`);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await (await this.#client?.catch(() => undefined))?.close();
  }

  async #start(): Promise<Client> {
    try {
      this.#closing.signal.throwIfAborted();
      const client = await connectServer(this.options, {
        log: (line) => this.log(`wrote: ${line}`),
        onNotification: (notification) => this.#onNotification(notification),
        onQuestion: (question) => this.#events.onQuestion(this, question),
        signal: this.#closing.signal,
      });
      client.onclose = () => this.#onStop();
      await Promise.all([listenForChanges(client), this.subscriptions.restore(client)]).catch((error: unknown) =>
        this.log(`will not announce changes: ${messageOf(error)}`),
      );
      return client;
    } catch (error) {
      // The failure is remembered for a moment, so that a busy model cannot start processes in a loop.
      setTimeout(() => this.#reset(), RESTART_PAUSE_MS).unref();
      throw error;
    }
  }

  #onNotification(notification: Message): Promise<void> {
    for (const [list, { capability }] of Object.entries(LISTS)) {
      if (notification.method === `notifications/${capability}/list_changed`) this.forget(list as ListName);
    }
    return this.#events.onNotification(this, notification);
  }

  #onStop(): void {
    if (!this.#closing.signal.aborted) this.log("stopped; it starts again when it is next needed");
    this.#reset();
  }

  #reset(): void {
    this.#client = undefined;
    this.#lists.clear();
  }
}

function timedOut(error: unknown): boolean {
  return error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout;
}

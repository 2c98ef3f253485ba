import type { Client } from "@modelcontextprotocol/client";

type Cancel = () => Promise<unknown>;

/** A server of the stateless revision announces nothing until it is asked to. */
export async function listenForChanges(client: Client): Promise<void> {
  const { tools, prompts, resources } = client.getServerCapabilities() ?? {};
  if (client.getProtocolEra() !== "modern" || ![tools, prompts, resources].some((list) => list?.listChanged)) return;
  await client.listen({ toolsListChanged: true, promptsListChanged: true, resourcesListChanged: true });
}

/** The resources of one server whose updates are wanted, in either revision and across its restarts. */
export class Subscriptions {
  readonly #cancels = new Map<string, Cancel>();

  has(uri: string): boolean {
    return this.#cancels.has(uri);
  }

  async add(client: Client, uri: string): Promise<void> {
    if (!this.has(uri)) this.#cancels.set(uri, await subscribe(client, uri));
  }

  async remove(uri: string): Promise<void> {
    const cancel = this.#cancels.get(uri);
    this.#cancels.delete(uri);
    await cancel?.();
  }

  async restore(client: Client): Promise<void> {
    for (const uri of this.#cancels.keys()) this.#cancels.set(uri, await subscribe(client, uri));
  }
}

async function subscribe(client: Client, uri: string): Promise<Cancel> {
  if (client.getProtocolEra() === "modern") return (await client.listen({ resourceSubscriptions: [uri] })).close;
  await client.subscribeResource({ uri });
  return () => client.unsubscribeResource({ uri });
}

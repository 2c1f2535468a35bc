/** A client of the handler, for tests of lists and watches. */
import type { KubeObject } from "../../api/types.ts";
import type { World } from "../../world/world.ts";
import { handlerOf } from "../handler.ts";
import type { Status } from "../http/status.ts";
import type { Page } from "./list.ts";

export interface WatchEvent {
  type: string;
  object: KubeObject & Omit<Status, "kind" | "apiVersion" | "metadata" | "status">;
}

export interface Watcher {
  /** The events of one read, or undefined at the end. */
  read(): Promise<WatchEvent[] | undefined>;
  /** Every event that the server can send now. */
  drain(): Promise<WatchEvent[]>;
  close(): Promise<void>;
}

export interface ListClient {
  get(path: string, init?: RequestInit): Promise<Response>;
  list(path: string): Promise<Page & Omit<Status, "metadata">>;
  watch(path: string, init?: RequestInit): Promise<Watcher>;
}

export function listClient(world: World): ListClient {
  const handler = handlerOf(world);
  const get: ListClient["get"] = (path, init) => handler(new Request(`http://localhost${path}`, init));
  return {
    get,
    list: async (path) => (await get(path)).json(),
    watch: async (path, init) => watcherOf(await get(path, init)),
  };
}

function watcherOf({ body }: Response): Watcher {
  const reader = body!.getReader();
  let pending: Promise<ReadableStreamReadResult<Uint8Array>> | undefined;
  const peek = (): NonNullable<typeof pending> => pending ??= reader.read();
  async function read(): Promise<WatchEvent[] | undefined> {
    const { value } = await peek();
    pending = undefined;
    return value && new TextDecoder().decode(value).trim().split("\n").map((line) => JSON.parse(line));
  }
  return {
    read,
    async drain() {
      const events: WatchEvent[] = [];
      while ((await Promise.race([peek(), afterBurst()]))?.value) events.push(...(await read())!);
      return events;
    },
    close: () => reader.cancel(),
  };
}

/** The server trims its logs and wakes its readers in a few microtasks, with no timer on the way. */
export async function afterBurst(): Promise<undefined> {
  for (let turn = 0; turn < 50; turn++) await undefined;
}

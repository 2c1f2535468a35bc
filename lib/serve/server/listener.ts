/** A fetch function on a loopback port. It uses Node's modules, which Deno has too. */
import { once } from "node:events";
import { createServer as httpServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as httpsServer } from "node:https";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { clearImmediate, setImmediate } from "node:timers";
import { InputError } from "../../base/errors.ts";
import type { Identity } from "./certificate.ts";

export const LOOPBACK = "127.0.0.1";

export type Fetch = (request: Request) => Response | Promise<Response>;

export interface Listener {
  port: number;
  /** Ends every connection, open watches included. */
  close(): Promise<void>;
}

const TLS_HANDSHAKE = 0x16;
const LINGER_MS = 5000;
const SILENCE_MS = 30_000;

/** One port takes HTTP/1.1 with TLS and without, so that a browser need not trust the certificate. */
export async function listen(port: number, identity: Identity, answer: Fetch): Promise<Listener> {
  // Deno's node:net would throw this where nobody can catch it.
  if (
    globalThis.Deno?.permissions.requestSync({ name: "net", host: `${LOOPBACK}:${port}` }).state === "denied"
  ) {
    throw new InputError(`cannot listen on a port: Deno needs --allow-net=${LOOPBACK}`);
  }
  const relayAs = (scheme: string) => (incoming: IncomingMessage, outgoing: ServerResponse): void =>
    void relay(scheme, incoming, outgoing, answer).catch(() => outgoing.destroy());
  // A client that reuses a connection just as the server drops it would lose a write.
  const options = { keepAliveTimeout: 0 };
  const secure = httpsServer({ ...identity, ...options }, relayAs("https"));
  const plain = httpServer(options, relayAs("http"));
  // They are handed their connections, and Deno ends one after each answer if its server is not listening.
  for (const each of [secure, plain]) Object.defineProperty(each, "listening", { value: true });
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket)).on("error", () => socket.destroy());
    socket.setTimeout(SILENCE_MS, () => socket.destroy());
    socket.once("data", (first: Uint8Array) => {
      socket.setTimeout(0).pause().unshift(first);
      if (first[0] === TLS_HANDSHAKE) return secure.emit("connection", socket);
      plain.emit("connection", socket);
      socket.resume();
    });
  });
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const cause = { EADDRINUSE: "it is in use", EACCES: "it needs privileges" }[
      (error as { code: string }).code
    ];
    throw cause ? new InputError(`cannot listen on port ${port}: ${cause}; port 0 picks a free one`) : error;
  }
  return {
    port: (server.address() as AddressInfo).port,
    async close(): Promise<void> {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}

async function relay(
  scheme: string,
  incoming: IncomingMessage,
  outgoing: ServerResponse,
  answer: Fetch,
): Promise<void> {
  const gone = new AbortController();
  outgoing.on("close", () => outgoing.writableEnded || gone.abort());
  const request = requestOf(scheme, incoming, gone.signal);
  const response = request ? await answer(request) : new Response("Bad Request\n", { status: 400 });
  const reader = response.body?.getReader();
  const cancel = (): void => void reader?.cancel().catch(() => {});
  if (gone.signal.aborted) return cancel();
  gone.signal.addEventListener("abort", cancel);
  // A body that fails, as that of a slow watcher does, must not wait for the socket to drain.
  reader?.closed.catch(() => outgoing.destroy());
  outgoing.writeHead(response.status, Object.fromEntries(response.headers));
  // A watch may have nothing to say yet, and its client waits for the headers.
  const flush = setImmediate(() => outgoing.flushHeaders());
  try {
    for (let chunk; (chunk = await reader?.read()) && !chunk.done;) {
      clearImmediate(flush);
      if (!outgoing.write(chunk.value)) await once(outgoing, "drain", { signal: gone.signal });
    }
  } finally {
    clearImmediate(flush);
  }
  // What is left of a refused body is dropped, so that its sender gets as far as reading the answer.
  incoming.removeAllListeners("data").resume();
  if (!incoming.complete && !outgoing.shouldKeepAlive) {
    await once(incoming, "end", { signal: AbortSignal.timeout(LINGER_MS) }).catch(() => {});
  }
  outgoing.end();
}

/** Undefined for what fetch cannot express. The URL has the port that was reached, whatever `Host` says. */
function requestOf(scheme: string, incoming: IncomingMessage, signal: AbortSignal): Request | undefined {
  const { method = "GET", url = "", rawHeaders, socket } = incoming;
  if (!url.startsWith("/")) return undefined;
  try {
    const headers = new Headers();
    for (let at = 0; at < rawHeaders.length; at += 2) headers.append(rawHeaders[at], rawHeaders[at + 1]);
    const body = method === "GET" || method === "HEAD" ? null : bodyOf(incoming);
    const init = { method, headers, body, signal, duplex: "half" };
    return new Request(`${scheme}://${LOOPBACK}:${socket.localPort}${url}`, init);
  } catch {
    return undefined;
  }
}

/** Unlike `Readable.toWeb`, it leaves the connection open when the reader has had enough. */
function bodyOf(incoming: IncomingMessage): ReadableStream<Uint8Array> {
  let isWanted = true;
  return new ReadableStream({
    start(controller): void {
      incoming.pause()
        .on("data", (chunk) => isWanted && (incoming.pause(), controller.enqueue(chunk)))
        .on("end", () => isWanted && controller.close())
        .on("error", (error) => controller.error(error));
    },
    pull: () => void incoming.resume(),
    cancel: () => void (isWanted = false),
  });
}

import { kindById, type KindInfo } from "../../lib/api/schema/kinds.ts";
import type { KubeObject } from "../../lib/api/types.ts";

export interface Reply {
  status: number;
  /** Parsed if it is JSON. */
  body: unknown;
  warnings: string[];
}

export interface WatchEvent<T = KubeObject> {
  type: "ADDED" | "MODIFIED" | "DELETED";
  object: T;
}

/** A client of the real API server. A kind is named as in Podlab: "Pod", "Deployment". */
export interface Api {
  /** For requests that need their own headers or bytes. */
  connection: Connection;
  /** A string body is sent as it is. No status is an error. */
  request(method: string, path: string, body?: unknown, contentType?: string): Promise<Reply>;
  /** `query` is as in "dryRun=All". A refusal is a reply, not an error. */
  create(object: object, query?: string): Promise<Reply>;
  get<T = KubeObject>(kind: string, namespace: string | undefined, name: string): Promise<T | undefined>;
  /** Without a namespace, lists all. */
  list<T = KubeObject>(kind: string, namespace?: string, query?: string): Promise<T[]>;
  /** Deletes with no grace period: one object, or without a name all of its kind in the namespace. */
  remove(kind: string, namespace?: string, name?: string): Promise<void>;
  /** Reports what exists as ADDED, then each change, until the returned function is called. */
  watch<T = KubeObject>(path: string, onEvent: (event: WatchEvent<T>) => void): () => void;
}

export interface Connection {
  server: string;
  token: string;
  client: Deno.HttpClient;
  /** Ends every watch. */
  signal: AbortSignal;
}

const REQUEST_TIMEOUT_MS = 60_000;

function pathTo(kind: KindInfo, namespace?: string, name?: string, apiVersion = kind.apiVersion): string {
  const root = apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`;
  const scope = kind.namespaced && namespace ? `/namespaces/${namespace}` : "";
  return `${root}${scope}/${kind.plural}${name ? `/${name}` : ""}`;
}

export function pathOf(kind: string, namespace?: string, name?: string): string {
  return pathTo(kindById(kind), namespace, name);
}

function withQuery(path: string, query?: string): string {
  return query ? `${path}${path.includes("?") ? "&" : "?"}${query.replace(/^\?/, "")}` : path;
}

/** The body of a reply that must have succeeded. */
export function bodyOf<T>({ status, body }: Reply): T {
  if (status >= 300) throw new Error(`The API server answered ${status}: ${JSON.stringify(body)}`);
  return body as T;
}

export function warningsIn(headers: Headers): string[] {
  const quoted = (headers.get("warning") ?? "").matchAll(/299 - "((?:[^"\\]|\\.)*)"/g);
  return [...quoted].map(([, text]) => text.replace(/\\(.)/g, "$1"));
}

export async function* linesOf(response: Response): AsyncGenerator<string> {
  let rest = "";
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const lines = (rest + text).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

export function connect(connection: Connection): Api {
  const { server, token, client, signal: closed } = connection;
  const authorization = `Bearer ${token}`;

  const request: Api["request"] = async (method, path, body, contentType) => {
    const usualType = method === "PATCH" ? "application/strategic-merge-patch+json" : "application/json";
    const response = await fetch(server + path, {
      method,
      client,
      headers: { authorization, accept: "application/json", "content-type": contentType ?? usualType },
      body: typeof body === "string" ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    });
    const isJson = response.headers.get("content-type")?.includes("json");
    return {
      status: response.status,
      body: await (isJson ? response.json() : response.text()),
      warnings: warningsIn(response.headers),
    };
  };

  async function follow<T>(
    path: string,
    onEvent: (event: WatchEvent<T>) => void,
    signal: AbortSignal,
  ): Promise<void> {
    // The server ends a watch now and then; the next one starts from what exists.
    while (!signal.aborted) {
      const url = server + withQuery(path, "watch=1");
      const response = await fetch(url, { client, headers: { authorization }, signal });
      if (!response.ok) throw new Error(`Cannot watch ${path}: ${await response.text()}`);
      for await (const line of linesOf(response)) {
        const event = JSON.parse(line);
        if (event.type !== "ERROR") onEvent(event);
      }
    }
  }

  return {
    connection,
    request,
    create(object: object, query?: string): Promise<Reply> {
      const { apiVersion, kind, metadata } = object as Partial<KubeObject>;
      const path = pathTo(kindById(kind ?? ""), metadata?.namespace || "default", undefined, apiVersion);
      return request("POST", withQuery(path, query), object);
    },
    async get<T>(kind: string, namespace: string | undefined, name: string): Promise<T | undefined> {
      const reply = await request("GET", pathOf(kind, namespace, name));
      return reply.status === 404 ? undefined : bodyOf<T>(reply);
    },
    async list<T>(kind: string, namespace?: string, query?: string): Promise<T[]> {
      return bodyOf<{ items: T[] }>(await request("GET", withQuery(pathOf(kind, namespace), query))).items;
    },
    async remove(kind: string, namespace?: string, name?: string): Promise<void> {
      const reply = await request("DELETE", pathOf(kind, namespace, name), { gracePeriodSeconds: 0 });
      if (reply.status !== 404) bodyOf(reply);
    },
    watch<T>(path: string, onEvent: (event: WatchEvent<T>) => void): () => void {
      const ended = new AbortController();
      const signal = AbortSignal.any([ended.signal, closed]);
      follow(path, onEvent, signal).catch((error) => {
        if (!signal.aborted) throw error;
      });
      return () => ended.abort();
    },
  };
}

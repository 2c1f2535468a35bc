/** One case's talk with one server. Besides its assertions, what it hears must be the same from both. */
import { assertEquals } from "../../../lib/dev_deps.ts";
import { type Connection, linesOf, warningsIn } from "../../../props/conformance/api.ts";

/** The parts of answers that the cases read. */
export interface Body {
  apiVersion: string;
  kind: string;
  metadata: {
    name: string;
    uid: string;
    resourceVersion: string;
    generation?: number;
    annotations?: Record<string, string>;
    finalizers?: string[];
    deletionTimestamp?: string;
    deletionGracePeriodSeconds?: number;
    managedFields?: { manager: string; operation: string }[];
    continue?: string;
    remainingItemCount?: number;
  };
  data?: Record<string, string>;
  spec: Record<string, unknown>;
  status: Record<string, unknown>;
  items: Body[];
  code?: number;
  reason?: string;
}

export interface Sending {
  /** Text and bytes go as they are, and anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
}

export interface Answer<T = Body> {
  code: number;
  /** Parsed if it is JSON. */
  body: T;
  headers: Headers;
  warnings: string[];
}

export interface Watch {
  next(): Promise<{ type: string; object: Body }>;
  /** Every event until the server ends the watch. */
  rest(): Promise<{ type: string; object: Body }[]>;
}

export interface Session {
  /** This case's own, with the same name on both servers. */
  namespace: string;
  /** The path of a collection in that namespace. */
  path(plural: string, apiVersion?: string): string;
  /** `line` is a method and a path. */
  send<T = Body>(line: string, sending?: Sending): Promise<Answer<T>>;
  /** Asserts the code. Warnings are compared. */
  expect<T = Body>(code: number, line: string, sending?: Sending): Promise<T>;
  /** Like `expect`, and the whole answer is compared. */
  same<T = Body>(code: number, line: string, sending?: Sending): Promise<T>;
  compare(what: string, value: unknown): void;
  watch(path: string, sending?: Sending): Promise<Watch>;
  /** What is compared, in order. */
  heard: [what: string, value: unknown][];
}

export type Cases = Record<string, (session: Session) => Promise<void>>;

const TIMEOUT_MS = 20_000;

/** Replaces what no two servers share, and keeps that it was there. */
function withoutChance(value: unknown): unknown {
  return JSON.parse(
    JSON.stringify(value ?? null)
      .replace(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, "UID")
      .replace(/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ/g, "TIME")
      .replace(
        /("resourceVersion":"|ResourceVersion in record \(|ResourceVersion in object meta: )\d+/g,
        "$1VERSION",
      ),
  );
}

export function openSession({ server, token, client, signal }: Connection, namespace: string): Session {
  const heard: Session["heard"] = [];
  const compare: Session["compare"] = (what, value) => void heard.push([what, withoutChance(value)]);

  function ask(line: string, { body, headers }: Sending = {}): Promise<Response> {
    const [method, path] = line.split(/ (.*)/);
    return fetch(server + path, {
      method,
      client,
      body: typeof body === "string" || body instanceof Uint8Array ? body as BodyInit : JSON.stringify(body),
      headers: {
        authorization: `Bearer ${token}`,
        accept: "application/json",
        "content-type": "application/json",
        "user-agent": "suite/1",
        ...headers,
      },
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    });
  }

  async function send<T>(line: string, sending?: Sending): Promise<Answer<T>> {
    const response = await ask(line, sending);
    const { status: code, headers } = response;
    const text = await response.text();
    const body = text.startsWith("{") ? JSON.parse(text) : text;
    return { code, body, headers, warnings: warningsIn(headers) };
  }

  async function expect<T>(code: number, line: string, sending?: Sending): Promise<T> {
    const answer = await send<T>(line, sending);
    assertEquals(answer.code, code, `${line} gave ${JSON.stringify(answer.body).slice(0, 400)}`);
    compare(`the warnings of ${line}`, answer.warnings);
    return answer.body;
  }

  return {
    namespace,
    heard,
    send,
    expect,
    compare,
    path: (plural, apiVersion) =>
      `${apiVersion ? `/apis/${apiVersion}` : "/api/v1"}/namespaces/${namespace}/${plural}`,
    async same<T>(code: number, line: string, sending?: Sending): Promise<T> {
      const body = await expect<T>(code, line, sending);
      compare(line, body);
      return body;
    },
    async watch(path, sending) {
      const response = await ask(`GET ${path}`, sending);
      assertEquals(response.status, 200, `Cannot watch ${path}`);
      const lines = linesOf(response);
      return {
        next: async () => JSON.parse((await lines.next()).value ?? `{ "type": "the end" }`),
        rest: () => Array.fromAsync(lines, (line) => JSON.parse(line)),
      };
    },
  };
}

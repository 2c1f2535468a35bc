/** A client of the handler, for tests of the verbs. */
import type { KubeObject } from "../../api/types.ts";
import { createWorld } from "../../cluster/bootstrap.ts";
import type { World } from "../../world/world.ts";
import { handlerOf } from "../handler.ts";
import type { Status } from "../http/status.ts";

export const MAPS = "/api/v1/namespaces/default/configmaps";
export const PODS = "/api/v1/namespaces/default/pods";
export const DEPLOYMENTS = "/apis/apps/v1/namespaces/default/deployments";
export const MERGE = "application/merge-patch+json";

export interface Reply {
  code: number;
  text: string;
  warning: string | null;
  /** An object, a list or a Status. */
  body: KubeObject & Pick<Status, "message" | "reason" | "details"> & { items: KubeObject[] };
}

export interface Api {
  world: World;
  /** `line` is a method and a path. A body that is not text or bytes is sent as JSON. */
  open(line: string, body?: unknown, contentType?: string): Promise<Response>;
  send(line: string, body?: unknown, contentType?: string): Promise<Reply>;
}

export function apiOf(world = createWorld()): Api {
  const handler = handlerOf(world);
  const open: Api["open"] = (line, given, contentType = "application/json") => {
    const [method, path] = line.split(" ");
    const isRaw = typeof given === "string" || given instanceof Uint8Array || given instanceof ReadableStream;
    const body = isRaw ? given as BodyInit : JSON.stringify(given);
    return handler(
      new Request(`http://localhost${path}`, { method, body, headers: { "Content-Type": contentType } }),
    );
  };
  return {
    world,
    open,
    async send(...args) {
      const response = await open(...args);
      const text = await response.text();
      const body = response.headers.get("Content-Type") === "application/json" ? JSON.parse(text) : undefined;
      return { code: response.status, text, body, warning: response.headers.get("Warning") };
    },
  };
}

export const named = (name: string, metadata = {}): object => ({ metadata: { name, ...metadata } });

export function podNamed(name: string, script?: string, spec = {}): object {
  const container = { name: "main", image: "busybox", ...script && { command: ["sh", "-c", script] } };
  return { ...named(name, { labels: { app: name } }), spec: { containers: [container], ...spec } };
}

export function deploymentNamed(name: string, replicas: number): object {
  return {
    ...named(name),
    spec: { replicas, selector: { matchLabels: { app: name } }, template: podNamed(name) },
  };
}

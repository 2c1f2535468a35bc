/** Client-side apply: create an object, or patch it with what changed since its last manifest. */
import { ApiError } from "../api/errors.ts";
import { nextVersionOf } from "../api/metadata.ts";
import { threeWayPatch } from "../api/patch/three_way.ts";
import { inNamespace, isManifest } from "../api/receive.ts";
import type { Client } from "../api/request.ts";
import type { KubeObject } from "../api/types.ts";
import { LAST_APPLIED } from "../api/well_known.ts";
import { type Fields, goJson, own, without } from "../base/records.ts";
import { liveObject, patch, resourceOf, send, type SendOptions } from "./calls.ts";

interface Applied {
  object: KubeObject;
  outcome: "created" | "configured" | "unchanged";
}

/**
 * As with kubectl, "configured" means that a patch was sent. A manifest that says `cpu: 0.5` always
 * differs from the stored `500m`, so it is never "unchanged".
 */
export function applyObject(client: Client, value: unknown, options: SendOptions = {}): Applied {
  if (!isManifest(value)) return { object: send(client, "create", value, options), outcome: "created" };
  const manifest = inNamespace(value, options.namespace, resourceOf(client, value));
  const live = liveObject(client, manifest);
  if (!live) {
    return { object: send(client, "create", withLastApplied(manifest), options), outcome: "created" };
  }
  const changes = patchFor(live, manifest);
  if (Object.keys(changes).length === 0) return { object: live, outcome: "unchanged" };
  return { object: patch(client, live, changes, options), outcome: "configured" };
}

export function withLastApplied(manifest: KubeObject): KubeObject {
  const annotations = without(manifest.metadata.annotations ?? {}, LAST_APPLIED);
  const marked = nextVersionOf(manifest);
  marked.metadata.annotations = annotations;
  annotations[LAST_APPLIED] = `${goJson(marked)}\n`;
  return marked;
}

export function patchFor(live: KubeObject, manifest: KubeObject): Fields {
  return threeWayPatch(lastApplied(live), { ...withLastApplied(manifest) }, live);
}

export function lastApplied(live: KubeObject): unknown {
  try {
    return JSON.parse(own(live.metadata.annotations, LAST_APPLIED) || "{}");
  } catch {
    throw new ApiError("BadRequest", `the annotation ${LAST_APPLIED} of the stored object is not valid JSON`);
  }
}

/** Client-side apply: create an object, or patch it with what changed since its last manifest. */
import { ApiError } from "../api/errors.ts";
import { strategicPatch } from "../api/patch/merge.ts";
import { threeWayPatch } from "../api/patch/three_way.ts";
import { inNamespace, isManifest } from "../api/receive.ts";
import { inVersion } from "../api/schema/conversion.ts";
import type { KubeObject } from "../api/types.ts";
import { LAST_APPLIED } from "../api/well_known.ts";
import { create, update, type WriteOptions } from "../apiserver/calls.ts";
import { type Fields, goJson, own, without } from "../base/records.ts";
import { currentVersion, type World } from "../world/world.ts";

export interface Applied {
  object: KubeObject;
  outcome: "created" | "configured" | "unchanged";
}

/**
 * As with kubectl, "configured" means that a patch was sent. A manifest that says `cpu: 0.5` always
 * differs from the stored `500m`, so it is never "unchanged".
 */
export function applyObject(world: World, value: unknown, options: WriteOptions = {}): Applied {
  if (!isManifest(value)) return { object: create(world, value, options), outcome: "created" };
  const manifest = inNamespace(value, options.namespace);
  const live = liveObject(world, manifest);
  if (!live) return { object: create(world, withLastApplied(manifest), options), outcome: "created" };
  const patch = patchFor(live, manifest);
  if (Object.keys(patch).length === 0) return { object: live, outcome: "unchanged" };
  return { object: update(world, strategicPatch(live, patch), options), outcome: "configured" };
}

export function liveObject(world: World, manifest: KubeObject): KubeObject | undefined {
  const stored = currentVersion(world, manifest);
  return stored && inVersion(stored, manifest.apiVersion);
}

export function withLastApplied(manifest: KubeObject): KubeObject {
  const annotations = without(manifest.metadata.annotations ?? {}, LAST_APPLIED);
  const text = goJson({ ...manifest, metadata: { ...manifest.metadata, annotations } });
  return {
    ...manifest,
    metadata: { ...manifest.metadata, annotations: { ...annotations, [LAST_APPLIED]: `${text}\n` } },
  };
}

export function patchFor(live: KubeObject, manifest: KubeObject): Fields {
  return threeWayPatch(lastApplied(live), { ...withLastApplied(manifest) }, live);
}

function lastApplied(live: KubeObject): unknown {
  try {
    return JSON.parse(own(live.metadata.annotations, LAST_APPLIED) || "{}");
  } catch {
    throw new ApiError("BadRequest", `the annotation ${LAST_APPLIED} of the stored object is not valid JSON`);
  }
}

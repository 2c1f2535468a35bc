/** What each side says to a manifest. */
import { ApiError } from "../../../../lib/api/errors.ts";
import { kindOf } from "../../../../lib/api/schema/kinds.ts";
import type { KubeObject } from "../../../../lib/api/types.ts";
import { create, update, type WriteOptions } from "../../../../lib/apiserver/calls.ts";
import { entry, without } from "../../../../lib/base/records.ts";
import { createWorld } from "../../../../lib/cluster/bootstrap.ts";
import { forkWorld, type World } from "../../../../lib/world/world.ts";
import { type Api, bodyOf, pathOf, type Reply } from "../../api.ts";
import type { ControlPlane } from "../../control_plane.ts";
import { edited, FIXTURES, type ManifestCase, manifestOf } from "./cases.ts";

/** The answer to a case's last write: its update if it has one and gets that far. */
export interface Verdict {
  updated?: boolean;
  object?: KubeObject;
  reason?: string;
  message?: string;
  warnings?: string[];
}

/** The scheduler may mark a pod at any moment, so a pod's update names no version. */
function revisionOf(stored: KubeObject, item: ManifestCase): KubeObject {
  const metadata = without(stored.metadata, "managedFields", stored.kind === "Pod" ? "resourceVersion" : "");
  return edited({ ...stored, metadata }, item, item.update ?? {});
}

function verdictOf({ status, body, warnings }: Reply): Verdict {
  const warned = warnings.length > 0 && { warnings };
  if (status >= 300) {
    const { reason = "InternalError", message } = body as Verdict;
    return { reason, message, ...warned };
  }
  const object = body as KubeObject;
  return { object: { ...object, metadata: without(object.metadata, "managedFields") }, ...warned };
}

const furnished = new WeakMap<ControlPlane, Promise<void>>();

async function furnish(plane: ControlPlane): Promise<void> {
  for (const fixture of FIXTURES) bodyOf(await plane.api.create(fixture));
  // Admission reads from caches, which need a moment to hear of them.
  await plane.quiet(200);
}

/** No controller runs, so nothing else would take the finalizers off. */
async function discard(
  api: Api,
  { kind, metadata: { namespace, name, finalizers } }: KubeObject,
): Promise<void> {
  if (finalizers) {
    await api.request("PATCH", pathOf(kind, namespace, name), { metadata: { finalizers: null } });
  }
  await api.request("DELETE", pathOf(kind, namespace, name), {
    gracePeriodSeconds: 0,
    propagationPolicy: "Background",
  });
}

/** The kinds that admission reads when it judges other objects. */
const CACHED = ["LimitRange", "PriorityClass", "ResourceQuota", "StorageClass"];

export async function askKubernetes(plane: ControlPlane, item: ManifestCase): Promise<Verdict> {
  await entry(furnished, plane, () => furnish(plane));
  const { api } = plane;
  const manifest = manifestOf(item);
  const query = `fieldValidation=${item.lenient ? "Warn" : "Strict"}`;
  // A dry run does not allocate a Service's ports.
  const isKept = item.update || manifest.kind === "Service";
  const created = verdictOf(await api.create(manifest, isKept ? query : `${query}&dryRun=All`));
  if (!isKept || !created.object) return created;
  const { kind, metadata } = created.object;
  try {
    if (!item.update) return created;
    const path = `${pathOf(kind, metadata.namespace, metadata.name)}?${query}`;
    return { updated: true, ...verdictOf(await api.request("PUT", path, revisionOf(created.object, item))) };
  } finally {
    await discard(api, created.object);
    if (CACHED.includes(kindOf(manifest).id)) await plane.quiet(30);
  }
}

let furnishedWorld: World | undefined;

function freshWorld(): World {
  if (!furnishedWorld) {
    furnishedWorld = createWorld({ nodes: "none" });
    for (const fixture of FIXTURES) create(furnishedWorld, fixture);
  }
  return forkWorld(furnishedWorld);
}

function attempt(item: ManifestCase, write: (options: WriteOptions) => KubeObject): Verdict {
  const warnings: string[] = [];
  try {
    const object = write({
      validation: item.lenient ? "warn" : "strict",
      warn: (text) => warnings.push(text),
    });
    return { object, warnings };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { reason: error.reason, message: error.message, warnings };
  }
}

export function askPodlab(item: ManifestCase): Verdict {
  const world = freshWorld();
  const created = attempt(item, (options) => create(world, manifestOf(item), options));
  const { object } = created;
  if (!item.update || !object) return created;
  return { updated: true, ...attempt(item, (options) => update(world, revisionOf(object, item), options)) };
}

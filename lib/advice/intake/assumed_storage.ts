/** Every managed cluster has a default StorageClass, so manifests seldom bring one. */
import { attempt } from "../../api/errors.ts";
import { DEFAULT_CLASS } from "../../api/storage.ts";
import type { KubeObject } from "../../api/types.ts";
import { CLASS_ANNOTATION } from "../../api/well_known.ts";
import { create } from "../../apiserver/calls.ts";
import { isRecord, own } from "../../base/records.ts";
import { STAND_IN_DRIVER } from "../../controllers/storage/provisioner.ts";
import type { Document } from "../../manifest/documents.ts";
import type { World } from "../../world/world.ts";
import type { Finding } from "../findings.ts";

const DEFAULT_NAME = "standard";

/** Creates the classes that the input's claims need, unless it has storage of its own. Gives a note if it did. */
export function assumeStorageClasses(world: World, documents: Document[]): Finding[] {
  const objects = documents.map(({ value }) => value as KubeObject);
  if (objects.some(({ kind }) => kind === "StorageClass" || kind === "PersistentVolume")) return [];
  const asked = new Set(objects.flatMap(claimsIn).map(classAskedBy));
  const names = new Set([...asked].map((name) => name ?? DEFAULT_NAME));
  const isDefault = (name: unknown): boolean => name === DEFAULT_NAME && asked.has(undefined);
  // A name that no class can have, such as "", is refused, and so left out.
  const made = [...names].filter((name) =>
    !attempt(() => create(world, storageClass(name, isDefault(name))))
  );
  if (made.length === 0) return [];
  const list = made.map((name) => `"${name}"${isDefault(name) ? " (the default)" : ""}`).join(", ");
  const message =
    `the input has claims but no StorageClass or PersistentVolume, so Podlab assumed ${list}, ` +
    "with volumes made on demand";
  return [{ severity: "note", object: "", message }];
}

/** The documents have not been checked yet, so any field may hold anything. */
function at(value: unknown, ...path: string[]): unknown {
  return path.reduce((inner, key) => isRecord(inner) ? own(inner, key) : undefined, value);
}

/** A claim, or the templates of claims in a pod or workload. */
function claimsIn(object: KubeObject): unknown[] {
  if (object.kind === "PersistentVolumeClaim") return [object];
  const workload = at(object, "spec", "jobTemplate") ?? object;
  const volumes = at(at(workload, "spec", "template") ?? workload, "spec", "volumes");
  return [
    at(object, "spec", "volumeClaimTemplates"),
    [volumes].flat().map((volume) => at(volume, "ephemeral", "volumeClaimTemplate")),
  ].flat().filter(isRecord);
}

function classAskedBy(claim: unknown): unknown {
  return at(claim, "metadata", "annotations", CLASS_ANNOTATION) ?? at(claim, "spec", "storageClassName") ??
    undefined;
}

function storageClass(name: unknown, isDefault: boolean): unknown {
  return {
    apiVersion: "storage.k8s.io/v1",
    kind: "StorageClass",
    metadata: { name, ...isDefault && { annotations: { [DEFAULT_CLASS]: "true" } } },
    provisioner: STAND_IN_DRIVER,
    volumeBindingMode: "WaitForFirstConsumer",
  };
}

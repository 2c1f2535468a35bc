/** Every managed cluster has a default StorageClass, so manifests seldom bring one. */
import { STAND_IN_DRIVER } from "../../api/disks.ts";
import { attempt } from "../../api/errors.ts";
import { isManifest } from "../../api/receive.ts";
import { DEFAULT_CLASS, isDefaultClass } from "../../api/storage.ts";
import type { KubeObject, StorageClass } from "../../api/types.ts";
import { CLASS_ANNOTATION } from "../../api/well_known.ts";
import { create } from "../../apiserver/calls.ts";
import { groupBy, isRecord, own } from "../../base/records.ts";
import type { Document } from "../../manifest/documents.ts";
import { absent, assumed } from "../../world/caveats.ts";
import { asDumped } from "../../world/restored.ts";
import type { World } from "../../world/world.ts";
import { positionIn } from "../findings.ts";

const ON_DEMAND = "taken to make volumes on demand";

/** Creates the classes that the input's claims ask for, unless it brings them, or volumes of theirs. */
export function assumeStorageClasses(world: World, documents: Document[]): void {
  const objects = documents.map(({ value }) => value as KubeObject);
  const classes = objects.filter(({ kind }) => kind === "StorageClass").filter(isManifest) as StorageClass[];
  // Charts often leave `annotations` null.
  const hasDefault = classes.some((each) => each.metadata.annotations && isDefaultClass(each));
  const volumes = [
    ...objects.filter(({ kind }) => kind === "PersistentVolume"),
    ...world.store.list("PersistentVolume").filter((volume) => !asDumped(world, volume)),
  ];
  const brought = new Set<unknown>([
    ...classes.map(({ metadata }) => metadata.name),
    ...volumes.map((each) => classAskedBy(each) || ""),
  ]);
  const askers = groupBy(
    documents.flatMap((document) =>
      claimsIn(document.value as KubeObject).map((claim) => ({ document, name: classAskedBy(claim) }))
    ),
    ({ name }) => name,
  );
  const assume = (name: unknown, asked: unknown, message: string): void => {
    // A name that no class can have, such as "", is refused, and so left out.
    if (attempt(() => create(world, storageClass(name, asked === undefined)))) return;
    assumed(world, absent("StorageClass", String(name)), message, {
      position: positionIn(askers.get(asked)![0].document),
    });
  };
  // A default class would take the claims away from the volumes that have no class.
  if (askers.has(undefined) && !hasDefault && !brought.has("")) {
    const name = brought.has("standard") ? "assumed-default" : "standard";
    assume(name, undefined, `the default class, ${ON_DEMAND}`);
  }
  for (const name of askers.keys()) {
    if (name !== undefined && !brought.has(name)) assume(name, name, `not in the input, so ${ON_DEMAND}`);
  }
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

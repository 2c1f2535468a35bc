/** Describes volumes, claims and storage classes. */
import { isTerminating } from "../../../api/metadata.ts";
import { claimNamesOf } from "../../../api/pods.ts";
import { classNameOf, isDefaultClass } from "../../../api/storage.ts";
import type {
  PersistentVolume,
  PersistentVolumeClaim,
  Requirement,
  StorageClass,
} from "../../../api/types.ts";
import { goText, without } from "../../../base/records.ts";
import { ageSince } from "../age.ts";
import { formatLabels, NONE, UNSET } from "../columns/column.ts";
import { claimCapacity, claimOf, formatAccessModes, type Storage } from "../columns/storage.ts";
import type { Context } from "./context.ts";
import {
  field,
  heading,
  identity,
  indent,
  labelsAndAnnotations,
  type Lines,
  listField,
  optional,
  section,
} from "./layout.ts";
import { sourceLines } from "./volumes.ts";

function statusField(object: Storage, now: number): string {
  const terminating = `Terminating (lasts ${ageSince(object.metadata.deletionTimestamp, now)})`;
  return field("Status", isTerminating(object) ? terminating : object.status?.phase);
}

const finalizers = ({ metadata }: Storage): string => field("Finalizers", goText(metadata.finalizers ?? []));

function termLines(terms: { matchExpressions?: Requirement[] }[]): Lines {
  return terms.map(({ matchExpressions = [] }, i) =>
    listField(
      `Term ${i}`,
      matchExpressions.map(({ key, operator, values }) =>
        `${key} ${operator.toLowerCase()}${values ? ` [${values.join(", ")}]` : ""}`
      ),
    )
  );
}

export function describeVolume(volume: PersistentVolume, { now }: Context): Lines {
  const { spec } = volume;
  const terms = spec.nodeAffinity?.required?.nodeSelectorTerms;
  return [
    heading(volume),
    finalizers(volume),
    field("StorageClass", classNameOf(volume)),
    statusField(volume, now),
    field("Claim", claimOf(volume)),
    field("Reclaim Policy", spec.persistentVolumeReclaimPolicy),
    field("Access Modes", formatAccessModes(spec.accessModes)),
    optional("VolumeMode", spec.volumeMode),
    field("Capacity", spec.capacity?.storage),
    field("Node Affinity", terms ? "" : NONE),
    terms && indent(field("Required Terms", ""), indent(termLines(terms))),
    field("Message", volume.status?.message),
    section("Source", indent(sourceLines(without(spec, "capacity", "claimRef", "nodeAffinity")))),
  ];
}

export function describeClaim(claim: PersistentVolumeClaim, { now, mentioning }: Context): Lines {
  const users = mentioning(claim.metadata.name, "Pod", claim.metadata.namespace, claimNamesOf);
  return [
    identity(claim),
    field("StorageClass", classNameOf(claim)),
    statusField(claim, now),
    field("Volume", claim.spec.volumeName),
    labelsAndAnnotations(claim),
    finalizers(claim),
    field("Capacity", claimCapacity(claim)),
    field("Access Modes", formatAccessModes(claim.status?.accessModes)),
    optional("VolumeMode", claim.spec.volumeMode),
    listField("Used By", users.map(({ metadata }) => metadata.name)),
  ];
}

export function describeStorageClass(storageClass: StorageClass): Lines {
  const { allowVolumeExpansion: expands, allowedTopologies: topologies } = storageClass;
  const terms = topologies?.map(({ matchLabelExpressions }) => ({
    matchExpressions: matchLabelExpressions?.map((expression) => ({ ...expression, operator: "In" })),
  }));
  return [
    identity(storageClass),
    field("IsDefaultClass", isDefaultClass(storageClass) ? "Yes" : "No"),
    field("Annotations", formatLabels(storageClass.metadata.annotations)),
    field("Provisioner", storageClass.provisioner),
    field("Parameters", formatLabels(storageClass.parameters)),
    field("AllowVolumeExpansion", expands === undefined ? UNSET : expands ? "True" : "False"),
    section("MountOptions", storageClass.mountOptions),
    optional("ReclaimPolicy", storageClass.reclaimPolicy),
    optional("VolumeBindingMode", storageClass.volumeBindingMode),
    terms && [field("AllowedTopologies", ""), indent(termLines(terms))],
  ];
}

/** What claims and volumes have in common. */
import { own } from "../base/records.ts";
import { meetsRequirement } from "./matching/selectors.ts";
import type { Node, PersistentVolume, PersistentVolumeClaim, StorageClass } from "./types.ts";
import { CLASS_ANNOTATION } from "./well_known.ts";

export const DEFAULT_CLASS = "storageclass.kubernetes.io/is-default-class";
const BETA_DEFAULT_CLASS = "storageclass.beta.kubernetes.io/is-default-class";

export function isDefaultClass({ metadata }: StorageClass): boolean {
  return [DEFAULT_CLASS, BETA_DEFAULT_CLASS].some((key) => own(metadata.annotations, key) === "true");
}

export function classNameOf(storage: PersistentVolume | PersistentVolumeClaim): string {
  return namedClass(storage) ?? "";
}

/** An old annotation still outranks the field. Undefined when neither is there, which differs from "". */
export function namedClass({ metadata, spec }: PersistentVolume | PersistentVolumeClaim): string | undefined {
  return own(metadata.annotations, CLASS_ANNOTATION) ?? spec?.storageClassName;
}

/** The volume is shown only a node's labels, so a term about its name cannot rule it out. */
export function isReachableFrom(volume: PersistentVolume, node: Node): boolean {
  const terms = volume.spec.nodeAffinity?.required?.nodeSelectorTerms;
  return terms === undefined ||
    terms.some(({ matchExpressions = [], matchFields = [] }) =>
      matchExpressions.length === 0
        ? matchFields.length > 0
        : matchExpressions.every((requirement) => meetsRequirement(requirement, node.metadata.labels))
    );
}

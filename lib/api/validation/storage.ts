/** PersistentVolumes, their claims, and StorageClasses. */
import { without } from "../../base/records.ts";
import { parseQuantity, toUnits } from "../quantity.ts";
import type { PersistentVolume, PersistentVolumeClaim, ResourceList, StorageClass } from "../types.ts";
import { changes, hasChanged, withDiff } from "./changes.ts";
import { checkAccessModes, checkClaimSpec, checkClassAndMode, checkSize } from "./claim_spec.ts";
import type { Field } from "./field.ts";
import { qualifiedNameProblems } from "./names.ts";
import { checkNodeSelector } from "./placement.ts";
import { nanosOf } from "./resources.ts";
import { asStruct } from "./structs.ts";
import { checkVolumeSource } from "./volume_sources.ts";

const NOT_SOURCES = [
  "accessModes",
  "capacity",
  "claimRef",
  "mountOptions",
  "nodeAffinity",
  "persistentVolumeReclaimPolicy",
  "storageClassName",
  "volumeAttributesClassName",
  "volumeMode",
];

export function checkClaim(claim: PersistentVolumeClaim, root: Field, old?: PersistentVolumeClaim): void {
  const { spec = {} } = claim;
  checkClaimSpec(spec, root.at("spec"));
  if (!old) return;
  const free = [
    ...old.spec.volumeName ? [] : ["volumeName"],
    ...old.spec.storageClassName === undefined ? ["storageClassName"] : [],
    ...old.status?.phase === "Bound" ? ["resources.requests.storage", "volumeAttributesClassName"] : [],
  ];
  const diff = changes(old.spec, spec).filter(({ path }) => !free.includes(path));
  if (diff.length > 0) {
    const rule =
      "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims";
    root.at("spec").forbidden(withDiff(rule, diff));
  }
  const sizeIn = (list?: ResourceList): bigint => nanosOf(list?.storage ?? "0");
  const size = sizeIn(spec.resources?.requests);
  if (size < sizeIn(old.spec.resources?.requests) && size <= sizeIn(old.status?.capacity)) {
    root.at("spec.resources.requests.storage").forbidden("field can not be less than status.capacity");
  }
  root.at("volumeMode").immutable(spec.volumeMode, old.spec.volumeMode);
}

export function checkPersistentVolume(volume: PersistentVolume, root: Field, old?: PersistentVolume): void {
  const { spec = {} } = volume;
  const field = root.at("spec");
  if (!spec.accessModes?.length) field.at("accessModes").required();
  checkAccessModes(spec.accessModes, field.at("accessModes"));
  const resources = Object.keys(spec.capacity ?? {});
  if (resources.length === 0) field.at("capacity").required();
  if (resources.join() !== "storage") field.at("capacity").unsupported(spec.capacity, '"storage"');
  for (const [name, size] of Object.entries(spec.capacity ?? {})) {
    const place = field.at("capacity").key(name);
    if (nanosOf(size) < 0n) place.invalid(toUnits(parseQuantity(size)), "must be a valid resource quantity");
    checkSize(size, place);
  }
  const policy = spec.persistentVolumeReclaimPolicy;
  field.at("persistentVolumeReclaimPolicy").optionalOneOf(policy, "Delete", "Recycle", "Retain");
  if (spec.nodeAffinity?.required) {
    checkNodeSelector(spec.nodeAffinity.required, field.at("nodeAffinity.required"));
  } else if (spec.nodeAffinity) {
    field.at("nodeAffinity.required").required("must specify required node constraints");
  }
  const source = without(spec, ...NOT_SOURCES);
  checkVolumeSource(source, Object.keys(source), field);
  if (spec.csi && !spec.csi.volumeHandle) field.at("csi.volumeHandle").required();
  if (Object.keys(source).join() === "local" && !spec.nodeAffinity) {
    field.at("nodeAffinity").required("Local volume requires node affinity");
  }
  checkClassAndMode(spec, field);
  if (!old) return;
  const diff = changes(without(old.spec, ...NOT_SOURCES), source);
  if (diff.length > 0) {
    field.at("persistentvolumesource").forbidden(
      withDiff("spec.persistentvolumesource is immutable after creation", diff),
    );
  }
  root.at("volumeMode").immutable(spec.volumeMode, old.spec.volumeMode);
  if (old.spec.nodeAffinity && hasChanged(old.spec.nodeAffinity, spec.nodeAffinity)) {
    root.at("nodeAffinity").invalid(
      asStruct(spec.nodeAffinity, "VolumeNodeAffinity"),
      "field is immutable, except for updating from beta label to GA",
    );
  }
}

export function checkStorageClass(storageClass: StorageClass, root: Field, old?: StorageClass): void {
  const { provisioner, reclaimPolicy = "Delete", volumeBindingMode = "Immediate" } = storageClass;
  root.at("provisioner").requiredAndObeys(provisioner, (name) => qualifiedNameProblems(name.toLowerCase()));
  if (reclaimPolicy) root.at("reclaimPolicy").oneOf(reclaimPolicy, ["Delete", "Retain"]);
  root.at("volumeBindingMode").oneOf(volumeBindingMode, ["Immediate", "WaitForFirstConsumer"]);
  root.at("allowedTopologies").each(storageClass.allowedTopologies, ({ matchLabelExpressions }, term) => {
    term.at("matchLabelExpressions").each(matchLabelExpressions, ({ key, values }, item) => {
      if (!values?.length) item.at("values").required();
      item.at("key").obeys(key, qualifiedNameProblems);
    });
  });
  if (!old) return;
  for (const name of ["parameters", "provisioner", "reclaimPolicy"] as const) {
    if (hasChanged(old[name], storageClass[name])) {
      root.at(name).forbidden(`updates to ${name} are forbidden.`);
    }
  }
  root.at("volumeBindingMode").immutable(storageClass.volumeBindingMode, old.volumeBindingMode);
}

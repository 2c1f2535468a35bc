/** What a claim asks for, wherever it stands: by itself, in a pod's volume or in a StatefulSet. */
import type { PersistentVolumeClaim } from "../types.ts";
import type { Field } from "./field.ts";
import { checkLabelSelector } from "./metadata.ts";
import { dnsSubdomainProblems } from "./names.ts";
import { nanosOf } from "./resources.ts";

type ClaimSpec = PersistentVolumeClaim["spec"];

const ACCESS_MODES = ["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"];

export function checkAccessModes(modes: string[] = [], field: Field): void {
  for (const mode of modes) field.oneOf(mode, ACCESS_MODES);
  if (modes.includes("ReadWriteOncePod") && modes.some((mode) => ACCESS_MODES.slice(0, -1).includes(mode))) {
    field.forbidden("may not use ReadWriteOncePod with other access modes");
  }
}

export function checkClassAndMode(
  { storageClassName, volumeMode = "Filesystem" }: ClaimSpec,
  field: Field,
): void {
  if (storageClassName) field.at("storageClassName").obeys(storageClassName, dnsSubdomainProblems);
  field.at("volumeMode").oneOf(volumeMode, ["Block", "Filesystem"]);
}

export function checkSize(size: string, field: Field): void {
  if (nanosOf(size) <= 0n) field.invalid(size, "must be greater than zero");
}

export function checkClaimSpec(spec: ClaimSpec, field: Field): void {
  if (!spec.accessModes?.length) field.at("accessModes").required("at least 1 access mode is required");
  checkLabelSelector(spec.selector, field.at("selector"));
  checkAccessModes(spec.accessModes, field.at("accessModes"));
  const size = spec.resources?.requests?.storage;
  if (size === undefined) field.at("resources").key("storage").required();
  else checkSize(size, field.at("resources").key("storage"));
  checkClassAndMode(spec, field);
}

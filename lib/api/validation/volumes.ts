/** A pod's volumes, and its containers' mounts. */
import type { Container, PersistentVolumeClaim, Volume } from "../types.ts";
import { checkClaimSpec } from "./claim_spec.ts";
import type { Field } from "./field.ts";
import { checkAnnotations, checkLabels } from "./metadata.ts";
import { dnsLabelProblems } from "./names.ts";
import { nanosOf } from "./resources.ts";
import { checkVolumeSource, relativePathProblems } from "./volume_sources.ts";

/** Gives the names of the sound volumes: to a mount, a faulty volume does not exist. */
export function checkVolumes(volumes: Volume[] | undefined, field: Field): Set<string> {
  const sound = new Set<string>();
  field.each(volumes, (volume, item) => {
    const before = field.errors.length;
    checkSource(volume, item);
    item.at("name").requiredAndObeys(volume.name, dnsLabelProblems);
    if (sound.has(volume.name)) item.at("name").duplicate(volume.name);
    if (field.errors.length === before) sound.add(volume.name);
  });
  return sound;
}

function checkSource(volume: Volume, field: Field): void {
  const sizeLimit = volume.emptyDir?.sizeLimit;
  if (sizeLimit && nanosOf(sizeLimit) < 0n) {
    field.at("emptyDir.sizeLimit").forbidden("SizeLimit field must be a valid resource quantity");
  }
  checkVolumeSource(volume, Object.keys(volume).filter((key) => key !== "name"), field);
  if (!volume.ephemeral) return;
  const template = volume.ephemeral.volumeClaimTemplate;
  const place = field.at("ephemeral.volumeClaimTemplate");
  if (!template) return place.required();
  checkAnnotations(template.metadata?.annotations, place.at("metadata.annotations"));
  checkLabels(template.metadata?.labels, place.at("metadata.labels"));
  checkClaimSpec((template.spec ?? {}) as PersistentVolumeClaim["spec"], place.at("spec"));
}

export function checkMounts({ volumeMounts }: Container, volumes: Set<string>, field: Field): void {
  const paths = new Set<string>();
  field.each(volumeMounts, ({ name = "", mountPath = "", subPath }, item) => {
    if (!name) item.at("name").required();
    if (!volumes.has(name)) item.at("name").fault("NotFound", undefined, { value: name });
    if (!mountPath) item.at("mountPath").required();
    if (paths.has(mountPath)) item.at("mountPath").invalid(mountPath, "must be unique");
    paths.add(mountPath);
    if (subPath) field.at("subPath").obeys(subPath, relativePathProblems);
  });
}

/** One manager's write to one object, and what it takes from the other managers. */
import { decodeObject } from "../../api/decode/decode.ts";
import type { ApiRequest } from "../../api/request.ts";
import { inVersion } from "../../api/schema/conversion.ts";
import type { KubeObject } from "../../api/types.ts";
import { entry, without } from "../../base/records.ts";
import { timestamp } from "../../base/time.ts";
import type { World } from "../../world/world.ts";
import { definedVersion } from "../discovery.ts";
import { type Changes, changesBetween } from "./changes.ts";
import { isWithin, minus, type Path, pathOf, stepsOf, union, where } from "./field_set.ts";
import { capped, idOf, type Owner } from "./owners.ts";
import { builtInShape, customShape, type Shape } from "./shapes.ts";

export interface Write {
  manager: string;
  apiVersion: string;
  kind: string;
  subresource?: string;
  time: string;
  shape: Shape;
  /** Whether the write can change the field, and so own it. */
  reaches(path: Path): boolean;
}

const IDENTITY = [
  "name",
  "namespace",
  "creationTimestamp",
  "selfLink",
  "uid",
  "generation",
  "resourceVersion",
];
const UNOWNED = new Set([
  "",
  ...["apiVersion", "kind", "metadata"].map((name) => pathOf(name)),
  ...IDENTITY.map((name) => pathOf("metadata", name)),
]);
const [SPEC, STATUS, LABELS] = [pathOf("spec"), pathOf("status"), pathOf("metadata", "labels")];
const RESIZED = /^f:spec f:(containers|initContainers) k:\S+($| f:(name|resources|resizePolicy)\b)/;

function isReached({ resource, subresource }: ApiRequest, path: Path): boolean {
  if (subresource === "resize") return RESIZED.test(stepsOf(path).join(" "));
  if (subresource !== "status") return !(resource.hasStatus && isWithin(path, STATUS));
  return !isWithin(path, SPEC) && !(resource.id === "Deployment" && isWithin(path, LABELS));
}

export function writeOf(world: World, request: ApiRequest, manager: string): Write {
  const { resource, subresource } = request;
  const { apiVersion, kind } = subresource === "scale"
    ? { apiVersion: "autoscaling/v1", kind: "Scale" }
    : resource;
  const shape = builtInShape(apiVersion, kind) ??
    customShape(definedVersion(world, resource)?.schema?.openAPIV3Schema);
  const reaches = (path: Path): boolean => !UNOWNED.has(path) && isReached(request, path);
  return { manager, apiVersion, kind, subresource, time: timestamp(world.now), shape, reaches };
}

/** What a new object is compared with: the structs that every object of its kind has. */
export function blank({ apiVersion, kind }: Write): KubeObject {
  return decodeObject({ apiVersion, kind, metadata: {} }).object;
}

export function bare(object: KubeObject): KubeObject {
  return { ...object, metadata: without(object.metadata, "managedFields") };
}

/** The changes as a manager that speaks any version of the kind sees them. */
export function changesBy(write: Write, before: KubeObject, after: KubeObject): (version: string) => Changes {
  const known = new Map<string, Changes>();
  return (version) =>
    entry(known, version, () => {
      const shape = version !== write.apiVersion && builtInShape(version, write.kind);
      const [old, next] = [before, after].map((object) =>
        bare(shape ? inVersion(decodeObject(object, "ignore").object, version) : object)
      );
      const { written, removed } = changesBetween(old, next, shape || write.shape);
      return {
        written: new Set(where(written, write.reaches)),
        removed: new Set(where(removed, write.reaches)),
      };
    });
}

/** The owners without the fields that were changed or removed. */
export function dispossessed(owners: Owner[], changesIn: (version: string) => Changes): Owner[] {
  return owners.map((owner) => {
    const { written, removed } = changesIn(owner.apiVersion);
    return { ...owner, fields: minus(minus(owner.fields, written), removed) };
  }).filter(({ fields }) => fields.size > 0);
}

/** An update never conflicts: its manager takes over whatever it changes. */
export function afterUpdate(write: Write, owners: Owner[], before: KubeObject, after: KubeObject): Owner[] {
  const { manager, apiVersion, subresource, time } = write;
  const changesIn = changesBy(write, before, after);
  const rest = dispossessed(owners, changesIn);
  const fields = changesIn(apiVersion).written;
  if (fields.size === 0) return capped(rest);
  const updater: Owner = { manager, operation: "Update", apiVersion, subresource, time, fields };
  const earlier = rest.find((owner) => idOf(owner) === idOf(updater));
  if (earlier) updater.fields = union(earlier.fields, fields);
  return capped([...rest.filter((owner) => owner !== earlier), updater]);
}

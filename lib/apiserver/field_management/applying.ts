/** Server-side apply. */
import { copyJson, MAX_DEPTH, newWalk } from "../../api/decode/walk.ts";
import { ApiError, unforeseen } from "../../api/errors.ts";
import type { KubeObject } from "../../api/types.ts";
import { asFields, equal, goText, isRecord } from "../../base/records.ts";
import { fieldsOf } from "./changes.ts";
import { faultsOf } from "./faults.ts";
import { minus, union, where } from "./field_set.ts";
import { fieldsLastApplied, withLastApplied } from "./last_applied.ts";
import { merged, pruned } from "./merging.ts";
import { conflictWith, idOf, type Owner } from "./owners.ts";
import { afterUpdate, bare, blank, changesBy, dispossessed, type Write } from "./write.ts";

/** `apps/v1, Kind=Deployment`, or `/v1, Kind=Pod` */
export function describeType(
  { apiVersion = "", kind = "" }: { apiVersion?: unknown; kind?: unknown },
): string {
  return `${goText(apiVersion).includes("/") ? "" : "/"}${goText(apiVersion)}, Kind=${goText(kind)}`;
}

export function describeApplied(applied: KubeObject): string {
  const { namespace, name } = asFields(applied.metadata);
  return `${goText(namespace ?? "")}/${goText(name ?? "")}; ${describeType(applied)}`;
}

/** The body of an apply, if it fits its kind. It is neither decoded nor defaulted: only what it says is owned. */
export function readApplied(write: Write, body: unknown): KubeObject {
  const walk = newWalk();
  const value = copyJson(walk, body ?? {}, 0);
  if (walk.tooDeep || !isRecord(value)) {
    const found = Array.isArray(value) ? "array" : typeof value === "boolean" ? "bool" : typeof value;
    const why = walk.tooDeep
      ? `exceeded max depth of ${MAX_DEPTH}`
      : "error unmarshaling JSON: while decoding JSON: " +
        `json: cannot unmarshal ${found} into Go value of type map[string]interface {}`;
    throw new ApiError("BadRequest", `error decoding YAML: ${why}`);
  }
  if (value.apiVersion !== write.apiVersion || value.kind !== write.kind) {
    throw new ApiError("BadRequest", `invalid object type: ${describeType(value)}`);
  }
  if (Array.isArray(asFields(value.metadata).managedFields)) {
    throw new ApiError("BadRequest", "metadata.managedFields must be nil");
  }
  const applied = value as unknown as KubeObject;
  const faults = faultsOf(value, write.shape);
  if (faults.length === 0) return applied;
  const detail = faults.length === 1 ? faults[0] : ["errors:", ...faults].join("\n  ");
  throw unforeseen(`failed to create typed patch object (${describeApplied(applied)}): ${detail}`);
}

/** The object is yet to be decoded. */
export function afterApply(
  write: Write,
  recorded: Owner[],
  live: KubeObject,
  applied: KubeObject,
  force: boolean,
): { object: KubeObject; owners: Owner[] } {
  const { manager, apiVersion, subresource, shape } = write;
  const owners = recorded.length > 0
    ? recorded
    : afterUpdate({ ...write, manager: "before-first-apply" }, [], blank(write), live);
  const fields = where(fieldsOf(applied, shape), write.reaches);
  const applier: Owner = { manager, operation: "Apply", apiVersion, subresource, fields };
  const last = owners.find((owner) => idOf(owner) === idOf(applier));
  const others = owners.filter((owner) => owner !== last);

  let object = merged(bare(live), applied, shape) as KubeObject;
  if (last) {
    const owned = union(fieldsOf(applied, shape), ...others.map((owner) => owner.fields));
    object = pruned(object, shape, last.fields, owned) as KubeObject;
  }
  const changesIn = changesBy(write, live, object);
  if (!force) {
    const inherited = fieldsLastApplied(write, live);
    const contested = others.map((owner) => {
      const { written } = changesIn(owner.apiVersion);
      return { ...owner, fields: minus(where(owner.fields, (path) => written.has(path)), inherited) };
    }).filter(({ fields }) => fields.size > 0);
    if (contested.length > 0) throw conflictWith(contested);
  }
  applier.time = equal(object, bare(live)) ? last?.time : write.time;
  return {
    object: withLastApplied(write, object, applied),
    owners: [...dispossessed(others, changesIn), applier].filter(({ fields }) => fields.size > 0),
  };
}

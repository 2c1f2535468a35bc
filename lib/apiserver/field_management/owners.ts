/** The entries of `metadata.managedFields`. */
import { ApiError } from "../../api/errors.ts";
import type { KubeObject } from "../../api/types.ts";
import { type Fields, goJson, without } from "../../base/records.ts";
import { compareText } from "../../base/text.ts";
import { comparePaths, type FieldSet, fromFieldsV1, pathText, toFieldsV1, union } from "./field_set.ts";

export interface Owner {
  manager: string;
  operation: "Apply" | "Update";
  apiVersion: string;
  subresource?: string;
  time?: string;
  fields: FieldSet;
}

const MAX_UPDATERS = 10;

/** One manager has an entry for each operation and subresource, and for each version that it updates in. */
export function idOf({ manager, operation, apiVersion, subresource }: Owner): string {
  const version = operation === "Update" ? apiVersion : undefined;
  return JSON.stringify({ manager, operation, apiVersion: version, subresource });
}

/** None, if any entry is malformed. */
export function ownersOf(object: KubeObject | undefined): Owner[] {
  const owners = new Map<string, Owner>();
  for (const entry of (object?.metadata.managedFields ?? []) as Fields[]) {
    const { manager = "", operation, apiVersion, subresource, time, fieldsType, fieldsV1 } = entry;
    const fields = fromFieldsV1(fieldsV1);
    const isKnown = fieldsType === "FieldsV1" && (operation === "Apply" || operation === "Update");
    if (!fields || !apiVersion || !isKnown) return [];
    const owner = { manager, operation, apiVersion, subresource, time, fields } as Owner;
    owners.set(idOf(owner), owner);
  }
  return [...owners.values()];
}

function compareOwners(a: Owner, b: Owner): number {
  const keys = ["operation", "time", "manager", "apiVersion", "subresource"] as const;
  return keys.reduce((order, key) => order || compareText(a[key] ?? "", b[key] ?? ""), 0);
}

export function withOwners(object: KubeObject, owners: Owner[]): KubeObject {
  const managedFields = owners.filter(({ fields }) => fields.size > 0).sort(compareOwners).map((owner) => ({
    ...owner.manager && { manager: owner.manager },
    operation: owner.operation,
    apiVersion: owner.apiVersion,
    ...owner.time && { time: owner.time },
    fieldsType: "FieldsV1",
    fieldsV1: toFieldsV1(owner.fields),
    ...owner.subresource && { subresource: owner.subresource },
  }));
  const metadata = without(object.metadata, "managedFields");
  return { ...object, metadata: { ...metadata, ...managedFields.length > 0 && { managedFields } } };
}

/** Whether they differ in nothing but their times. */
export function ownTheSame(a: Owner[], b: Owner[]): boolean {
  const text = (owners: Owner[]): string =>
    goJson(owners.map((owner) => idOf(owner) + owner.apiVersion + [...owner.fields].sort()).sort());
  return text(a) === text(b);
}

/** Folds the oldest updates of each version into one entry, until few enough are left. */
export function capped(owners: Owner[]): Owner[] {
  const updaters = owners.filter(({ operation }) => operation === "Update").sort(compareOwners);
  const all = new Map(owners.map((owner) => [idOf(owner), owner]));
  const oldest = new Map<string, Owner>();
  let excess = updaters.length - MAX_UPDATERS;
  for (const owner of updaters) {
    if (excess <= 0) break;
    const earlier = oldest.get(owner.apiVersion);
    if (!earlier) oldest.set(owner.apiVersion, owner);
    else {
      const folded = { ...owner, manager: "ancient-changes", subresource: undefined };
      folded.fields = union(earlier.fields, owner.fields, all.get(idOf(folded))?.fields ?? new Set());
      for (const gone of [earlier, owner]) all.delete(idOf(gone));
      all.set(idOf(folded), folded);
      oldest.set(owner.apiVersion, folded);
      excess--;
    }
  }
  return [...all.values()];
}

/** `contested` holds each owner with just the fields that the apply would change. */
export function conflictWith(contested: Owner[]): ApiError {
  const groups = contested.toSorted((a, b) => compareText(idOf(a), idOf(b))).map((owner) => ({
    who: JSON.stringify(owner.manager) +
      (owner.subresource ? ` with subresource "${owner.subresource}"` : "") +
      (owner.operation === "Update" ? ` using ${owner.apiVersion}` : ""),
    paths: [...owner.fields].sort(comparePaths).map(pathText),
  }));
  const causes = groups.flatMap(({ who, paths }) =>
    paths.map((path) => ({ path, message: `conflict with ${who}` }))
  );
  const lines = groups.flatMap((
    { who, paths },
  ) => [`conflicts with ${who}:`, ...paths.map((path) => `- ${path}`)]);
  const detail = causes.length === 1
    ? `1 conflict: ${causes[0].message}: ${causes[0].path}`
    : `${causes.length} conflicts: ${lines.join("\n")}`;
  return new ApiError("Conflict", `Apply failed with ${detail}`, causes);
}

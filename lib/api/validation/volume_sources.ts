/** Where the data of a pod's volume, or of a PersistentVolume, comes from. */
import type { Fields } from "../../base/records.ts";
import type { Field } from "./field.ts";
import { dnsSubdomainProblems } from "./names.ts";

/** The common sources, in the order in which the API server looks for one, with the fields that each needs. */
const NEEDS = new Map([
  ["emptyDir", []],
  ["hostPath", ["path"]],
  ["secret", ["secretName"]],
  ["nfs", ["server", "path"]],
  ["persistentVolumeClaim", ["claimName"]],
  ["downwardAPI", []],
  ["configMap", ["name"]],
  ["projected", []],
  ["local", ["path"]],
  ["csi", ["driver"]],
  ["ephemeral", []],
]);
const ORDER = [...NEEDS.keys()];
const HOST_PATH_TYPES = [
  "",
  "BlockDevice",
  "CharDevice",
  "Directory",
  "DirectoryOrCreate",
  "File",
  "FileOrCreate",
  "Socket",
];

interface Source extends Fields {
  path?: string;
  type?: string;
  driver?: string;
  defaultMode?: number;
  items?: { key?: string; path?: string; mode?: number }[];
}

const backstepProblems = (path: string): string[] =>
  path.split("/").includes("..") ? ["must not contain '..'"] : [];

export function relativePathProblems(path: string): string[] {
  return [...path.startsWith("/") ? ["must be a relative path"] : [], ...backstepProblems(path)];
}

/** `kinds` are the keys of `holder` that name a source. There must be exactly one. */
export function checkVolumeSource(holder: object, kinds: string[], field: Field): void {
  const rank = (kind: string): number => NEEDS.has(kind) ? ORDER.indexOf(kind) : ORDER.length;
  const [kind, ...others] = kinds.toSorted((a, b) => rank(a) - rank(b));
  if (kind === undefined) return field.required("must specify a volume type");
  checkFields(kind, (holder as Record<string, Source>)[kind], field.at(kind));
  for (const other of others) field.at(other).forbidden("may not specify more than 1 volume type");
}

function checkFields(kind: string, source: Source, field: Field): void {
  for (const name of NEEDS.get(kind) ?? []) if (!source[name]) field.at(name).required();
  const { path = "" } = source;
  if (kind === "hostPath" || kind === "local") field.at("path").obeys(path, backstepProblems);
  if (kind === "hostPath" && path) field.at("type").oneOf(source.type, HOST_PATH_TYPES);
  if (kind === "nfs" && !path.startsWith("/")) field.at("path").invalid(path, "must be an absolute path");
  if (kind === "csi") {
    field.at("driver").obeys(source.driver, (name) => dnsSubdomainProblems(name.toLowerCase()));
  }
  checkMode(source.defaultMode, field.at("defaultMode"));
  if (kind !== "secret" && kind !== "configMap") return;
  field.at("items").each(source.items, (file, item) => {
    if (!file.key) item.at("key").required();
    item.at("path").requiredAndObeys(file.path, relativePathProblems);
    checkMode(file.mode, item.at("mode"));
  });
}

function checkMode(mode: number | undefined, field: Field): void {
  if (mode !== undefined && (mode < 0 || mode > 0o777)) {
    field.invalid(mode, "must be a number between 0 and 0777 (octal), both inclusive");
  }
}

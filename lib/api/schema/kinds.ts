/** The kinds of object that the API server knows, and the names that they go by. */
import { asFields } from "../../base/records.ts";
import { type KindRow, KINDS } from "./fields_generated.ts";

/** What discovery says about a kind. */
export interface KindInfo {
  /** The Kind of a built-in, else `Kind.group`. */
  id: string;
  kind: string;
  group: string;
  version: string;
  apiVersion: string;
  plural: string;
  singular: string;
  shortNames: string[];
  categories: string[];
  namespaced: boolean;
  hasStatus: boolean;
  builtIn: boolean;
}

export function splitApiVersion(apiVersion: string): [group: string, version: string] {
  const slash = apiVersion.indexOf("/");
  return [apiVersion.slice(0, Math.max(slash, 0)), apiVersion.slice(slash + 1)];
}

function fromRow(row: KindRow): KindInfo {
  const [apiVersion, kind, plural, singular, namespaced, hasStatus, shortNames, categories] = row;
  const [group, version] = splitApiVersion(apiVersion);
  // Two groups have an Event. The core one keeps the short id.
  const id = group === "events.k8s.io" ? `${kind}.${group}` : kind;
  const names = { plural, singular, shortNames, categories };
  return { id, kind, group, version, apiVersion, ...names, namespaced, hasStatus, builtIn: true };
}

const SERVED = KINDS.map(fromRow);
const PREFERRED = new Map(SERVED.toReversed().map((info) => [info.id, info]));

/** Custom kinds that are common in manifests and have no namespace, besides those named `Cluster...`. */
const CLUSTER_SCOPED = new Set(["GatewayClass", "NodePool", "EC2NodeClass", "VolumeSnapshotClass"]);

/** With no definition to read, a custom kind's names and scope follow the conventions. */
function guess(kind: string, group: string, version: string): KindInfo {
  const singular = kind.toLowerCase();
  return {
    id: `${kind}.${group}`,
    kind,
    group,
    version,
    apiVersion: group ? `${group}/${version}` : version,
    plural: /(s|x|ch|sh)$/.test(singular) ? `${singular}es` : `${singular.replace(/(?<![aeiou])y$/, "ie")}s`,
    singular,
    shortNames: [],
    categories: [],
    namespaced: !/^Cluster[A-Z]/.test(kind) && !CLUSTER_SCOPED.has(kind),
    hasStatus: false,
    builtIn: false,
  };
}

/** A built-in kind is given in its preferred version, whichever the object is written in. */
export function kindOf({ apiVersion, kind }: { apiVersion: string; kind: string }): KindInfo {
  const known = PREFERRED.get(kind);
  if (known?.apiVersion === apiVersion) return known;
  const [group, version] = splitApiVersion(apiVersion);
  return known?.group === group ? known : PREFERRED.get(`${kind}.${group}`) ?? guess(kind, group, version);
}

/** Where to send a manifest: its kind, in the version that it is written in. Decoding refuses one that names none. */
export function resourceFor(manifest: unknown): KindInfo {
  const { apiVersion, kind } = asFields(manifest);
  const info = kindOf({ apiVersion: String(apiVersion), kind: String(kind) });
  return info.apiVersion === apiVersion ? info : { ...info, apiVersion: String(apiVersion) };
}

export function kindById(id: string): KindInfo {
  const known = PREFERRED.get(id);
  if (known) return known;
  const [kind, ...group] = id.split(".");
  return guess(kind, group.join("."), "v1");
}

/** Every built-in kind once, in its preferred version and in the order of discovery. */
export function builtInKinds(): KindInfo[] {
  return SERVED.filter((info) => PREFERRED.get(info.id) === info);
}

/** Every version of every built-in kind. */
export function servedKinds(): readonly KindInfo[] {
  return SERVED;
}

/** Reads kubectl's `NAME[.VERSION][.GROUP]`. */
export function findKind(word: string, kinds: readonly KindInfo[] = SERVED): KindInfo | undefined {
  const [name, ...rest] = word.toLowerCase().split(".");
  const suffix = rest.join(".");
  const named = kinds.filter(({ plural, singular, shortNames }) =>
    name === plural || name === singular || shortNames.includes(name)
  );
  const exact = named.find(({ group, version }) => suffix === `${version}.${group}`);
  // kubectl loses the version when it expands a short name.
  return (exact?.shortNames.includes(name) ? kindById(exact.id) : exact) ??
    named.find(({ group }) => group.startsWith(suffix)) ??
    named.find(({ group, builtIn }) => !builtIn && rest.slice(1).join(".") === group);
}

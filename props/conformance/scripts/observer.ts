/** Notes the random choices that a cluster makes, from the objects that it writes. */
import type { KubeObject, Pod } from "../../../lib/api/types.ts";
import { entry } from "../../../lib/base/records.ts";
import type { Binding } from "./script.ts";

const HASH_LABELS = ["pod-template-hash", "controller-revision-hash"];

export interface Observer {
  aliases: Map<string, string>;
  /** The template hashes of each workload, oldest first. */
  hashes: Map<string, string[]>;
  /** The UIDs of pods that have been seen without a node, and still have none. */
  unbound: Set<string>;
  bindings: Binding[];
}

export function createObserver(): Observer {
  return { aliases: new Map(), hashes: new Map(), unbound: new Set(), bindings: [] };
}

/** Takes every version of every Pod and ReplicaSet. */
export function observe(observer: Observer, object: KubeObject): void {
  noteHashes(observer, object);
  const { name, generateName, uid } = object.metadata;
  // A StatefulSet's pods have a generateName too, but are named by their ordinal.
  if (generateName && name.length === generateName.slice(0, 58).length + 5) {
    observer.aliases.set(name, `${withAliases(generateName, observer.aliases)}<random>`);
  }
  if (object.kind !== "Pod") return;
  const node = (object as Pod).spec.nodeName;
  if (!node) observer.unbound.add(uid!);
  else if (observer.unbound.delete(uid!)) observer.bindings.push({ pod: podKey(observer, object), node });
}

export function podKey({ aliases }: Observer, { metadata: { namespace, name } }: KubeObject): string {
  return `${namespace}/${aliases.get(name) ?? name}`;
}

/** The longest name goes first, because a pod's holds its template's hash. */
export function withAliases(text: string, aliases: ReadonlyMap<string, string>): string {
  return [...aliases].sort(([a], [b]) => b.length - a.length)
    .reduce((result, [name, alias]) => result.replaceAll(name, alias), text);
}

/** Hashes are numbered, so that an old template's pods stay apart from a new one's. */
function noteHashes({ aliases, hashes }: Observer, { metadata }: KubeObject): void {
  for (const label of HASH_LABELS) {
    const hash = metadata.labels?.[label]?.split("-").at(-1);
    if (!hash || aliases.has(hash)) continue;
    const workload = (metadata.generateName ?? `${metadata.name}-`).replace(`${hash}-`, "");
    const count = entry(hashes, `${metadata.namespace}/${workload}`, (): string[] => []).push(hash);
    aliases.set(hash, `<hash${count}>`);
  }
}

/** Checks that many goals share. Those that give a sentence give `true` when all is well. */
import { isTerminating } from "../../lib/api/metadata.ts";
import { isActive, isReady } from "../../lib/api/pods.ts";
import type { KubeObject, ObjectOf, Objects, Pod } from "../../lib/api/types.ts";
import { InputError } from "../../lib/base/errors.ts";
import { equal } from "../../lib/base/records.ts";
import type { Trial } from "../../lib/lesson/trial.ts";

export type Labels = Record<string, string>;

/** The pods that have these labels, without those that have finished or are being deleted. */
export function podsOf(objects: Objects, labels: Labels = {}, namespace = "default"): Pod[] {
  return objects.list("Pod", namespace).filter((pod) =>
    isActive(pod) && Object.entries(labels).every(([key, value]) => pod.metadata.labels?.[key] === value)
  );
}

export function readyPods(objects: Objects, labels: Labels = {}, namespace = "default"): Pod[] {
  return podsOf(objects, labels, namespace).filter(isReady);
}

/** The objects that exist now and did not at the start, whatever they are called. */
export function added<K extends string>({ start, now }: Trial, kind: K, namespace?: string): ObjectOf<K>[] {
  const old = new Set(start.list(kind, namespace).map(({ metadata }) => metadata.uid));
  return now.list(kind, namespace).filter((object) =>
    !old.has(object.metadata.uid) && !isTerminating(object)
  );
}

/** The first result that is not `true`, so that a part can say the first thing that is wrong. */
export function allOf(...results: (boolean | string)[]): boolean | string {
  return results.find((result) => result !== true) ?? true;
}

/** As in `pod/web`. */
export function nameOf({ kind, metadata }: KubeObject): string {
  return `${kind.toLowerCase()}/${metadata.name}`;
}

/** As in "pod/web is Running on node-1." */
export function whereIs(pod: Pod): string {
  const node = pod.spec.nodeName;
  return `${nameOf(pod)} is ${pod.status?.phase ?? "Pending"}${node ? ` on ${node}` : ""}.`;
}

export interface Selection<K extends string> {
  kind: K;
  /** Without it, every object of the kind that was there at the start. */
  name?: string;
  /** Without it, every namespace. */
  namespace?: string;
}

/** That the chosen starting objects were never deleted, and what `pick` takes of them never changed, even for a while. */
export function untouched<K extends string>(
  trial: Trial,
  { kind, name, namespace }: Selection<K>,
  pick: (object: ObjectOf<K>) => unknown = (object) => (object as { spec?: unknown }).spec,
): true | string {
  const chosen = trial.start.list(kind, namespace).filter(({ metadata }) => !name || metadata.name === name);
  if (chosen.length === 0) {
    throw new InputError(`The challenge began without its ${kind}${name ? ` ${name}` : "s"}.`);
  }
  const originals = new Map(chosen.map((object) => [object.metadata.uid, object]));
  for (const change of trial.changes()) {
    const original = change.kind === kind && originals.get(change.before?.metadata.uid);
    if (!original) continue;
    if (!change.after || isTerminating(change.after)) return `${nameOf(original)} was deleted.`;
    if (!equal(pick(change.after as ObjectOf<K>), pick(original))) return `${nameOf(original)} was changed.`;
  }
  return true;
}

/** That the chosen starting objects were never deleted, evicted or replaced. */
export function neverDeleted<K extends string>(trial: Trial, selection: Selection<K>): true | string {
  return untouched(trial, selection, () => null);
}

/** That no node was added, removed or resized, even for a while. */
export function sameNodes(trial: Trial): true | string {
  const created = trial.changes().find(({ kind, before }) => kind === "Node" && !before)?.after;
  if (created) return `${nameOf(created)} was added.`;
  return untouched(trial, { kind: "Node" }, ({ status }) => [status?.capacity, status?.allocatable]);
}

/** That so many pods with these labels were Ready at every moment. */
export function alwaysReady(
  trial: Trial,
  count: number,
  labels: Labels,
  namespace = "default",
): true | string {
  let fewest = Infinity;
  trial.always((objects) => (fewest = Math.min(fewest, readyPods(objects, labels, namespace).length), true));
  return fewest >= count || `At one moment, ${fewest} ${fewest === 1 ? "was" : "were"} Ready.`;
}

/** Earlier attempts may still be there, so one pod that passes is enough. Otherwise the latest is reported. */
export function anyPod(pods: Pod[], check: (pod: Pod) => boolean | string): boolean | string {
  const results = pods.map(check);
  return results.includes(true) || (results.at(-1) ?? "There is no new pod in the namespace default.");
}

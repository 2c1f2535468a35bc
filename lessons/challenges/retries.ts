/** Ways to try an answer again on a copy, so that one which worked only once does not pass. */
import type { KubeObject, ObjectOf, Pod } from "../../lib/api/types.ts";
import { InputError } from "../../lib/base/errors.ts";
import { equal } from "../../lib/base/records.ts";
import type { Trial } from "../../lib/lesson/trial.ts";
import { type Labels, nameOf, podsOf } from "./checks.ts";

/** Runs a step that a check depends on. If it fails, its complaint is what the check found. */
export function step(trial: Trial, script: string): void {
  const { code, output } = trial.run(script);
  if (code !== 0) throw new InputError(output.trim());
}

/** The first of the starting pods that have these labels. A learner who has edited the task's files may have none. */
export function startingPod({ start }: Trial, labels?: Labels): Pod {
  const [pod] = podsOf(start, labels);
  if (!pod) throw new InputError("The challenge began without its pods.");
  return pod;
}

/** Creates an object like this one, with a name and labels for metadata. */
export function createLike(trial: Trial, object: KubeObject, name = object.metadata.name): void {
  const metadata = { name, labels: object.metadata.labels };
  trial.files.write("trial.json", JSON.stringify({ ...object, metadata, status: undefined }));
  step(trial, "kubectl create -f trial.json");
}

/** The pod without the node that the scheduler gave it. A node that its manifest named stays. */
export function unscheduled(trial: Trial, pod: Pod): Pod {
  const creation = trial.changes().find(({ before, after }) =>
    !before && after?.metadata.uid === pod.metadata.uid
  );
  return { ...pod, spec: { ...pod.spec, nodeName: (creation?.after as Pod | undefined)?.spec.nodeName } };
}

/** That what `pick` takes of each starting object is as it was. A change that has been undone is forgiven. */
export function asAtStart<K extends string>(
  { start, now }: Trial,
  kind: K,
  pick: (object: ObjectOf<K>) => unknown,
  namespace?: string,
): true | string {
  for (const original of start.list(kind, namespace)) {
    const present = now.get(kind, namespace, original.metadata.name);
    if (!present) return `${nameOf(original)} is gone.`;
    if (!equal(pick(present), pick(original))) return `${nameOf(original)} has changed.`;
  }
  return true;
}

/** That there is no object of this kind under a new name. */
export function noOther({ start, now }: Trial, kind: string, namespace?: string): true | string {
  const other = now.list(kind, namespace).find(({ metadata }) => !start.get(kind, namespace, metadata.name));
  return !other || `${nameOf(other)} is new.`;
}

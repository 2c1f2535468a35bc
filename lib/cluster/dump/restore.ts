/** Puts a dump's objects into an empty cluster as they stood, past admission and the kubelets' checks. */
import { isKind } from "../../api/metadata.ts";
import { receive } from "../../api/receive.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject } from "../../api/types.ts";
import { revise } from "../../apiserver/calls.ts";
import { MAX_OBJECTS } from "../../apiserver/creation.ts";
import { newMetadata } from "../../apiserver/new_metadata.ts";
import { InputError } from "../../base/errors.ts";
import { groupsOf, isRecord } from "../../base/records.ts";
import { withCommas } from "../../base/text.ts";
import { timeOf } from "../../base/time.ts";
import { inferred, restored } from "../../world/restored.ts";
import { commit, type World } from "../../world/world.ts";
import { missingControllers } from "./missing_controllers.ts";
import { type Inference, missingPrerequisites } from "./missing_prerequisites.ts";

/** Nothing settles here, so the controllers first look when all is in place. */
export function restore(world: World, objects: KubeObject[]): Inference[] {
  if (objects.length > MAX_OBJECTS) {
    throw new InputError(`Cannot restore more than ${withCommas(MAX_OBJECTS)} objects`);
  }
  world.now = latestTime(objects) + 1 || world.now;
  for (const object of objects) restored.set(world, object.metadata.uid!, object);
  // Watchers look up a pod's node and claims as it arrives.
  const { pods = [], others = [] } = groupsOf(objects, ({ kind }) => kind === "Pod" ? "pods" : "others");
  for (const object of [...others, ...pods]) commit(world, kindOf(object).id, undefined, object);

  const inferences: Inference[] = [];
  for (const missing of [missingPrerequisites, missingControllers]) {
    for (const { object, evidence } of missing(world)) {
      inferences.push({ object: storeInferred(world, object), evidence });
    }
  }
  return inferences;
}

function storeInferred(world: World, value: KubeObject): KubeObject {
  const object = receive(value);
  const kind = kindOf(object).id;
  object.metadata = { ...newMetadata(world, kind, object.metadata), ...object.metadata };
  restored.set(world, object.metadata.uid!, object);
  inferred.set(world, object.metadata.uid!, true);
  commit(world, kind, undefined, object);
  return object;
}

/** Puts a valid manifest's spec in place of a guess, whose immutable fields would otherwise refuse it. */
export function correctGuess(world: World, guess: KubeObject, manifest: KubeObject): void {
  const { spec } = receive(manifest);
  inferred.delete(world, guess.metadata.uid!);
  if (!isRecord(spec)) return;
  const binding = isKind(guess, "PersistentVolumeClaim") && { volumeName: guess.spec.volumeName };
  revise(world, guess, { spec: { ...binding, ...spec } });
}

const CONDITION_TIMES = ["lastTransitionTime", "lastUpdateTime", "lastHeartbeatTime"];

/** NaN if the dump names no time. A deletionTimestamp is a deadline, and may lie ahead. */
function latestTime(objects: KubeObject[]): number {
  let latest = 0;
  const consider = (text: unknown, grace = 0): void => {
    if (typeof text === "string") latest = Math.max(latest, timeOf(text) - grace);
  };
  for (const { metadata, status } of objects) {
    consider(metadata.creationTimestamp);
    consider(metadata.deletionTimestamp || undefined, metadata.deletionGracePeriodSeconds);
    if (!isRecord(status)) continue;
    consider(status.startTime);
    for (const condition of Array.isArray(status.conditions) ? status.conditions : []) {
      for (const field of CONDITION_TIMES) consider(condition?.[field]);
    }
  }
  return latest || NaN;
}

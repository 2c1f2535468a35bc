/** Kubernetes accepts two billion replicas, and then dies trying. Podlab refuses the write that asks. */
import { LimitError } from "../api/errors.ts";
import { controllerOf, isKind } from "../api/metadata.ts";
import { kindOf } from "../api/schema/kinds.ts";
import type { Job, KubeObject } from "../api/types.ts";
import { SCALABLE_KINDS } from "../api/workloads.ts";
import { scaled, sum } from "../base/numbers.ts";
import { withCommas } from "../base/text.ts";
import { wantedReplicas } from "../world/workloads.ts";
import { type Index, indexed, type World } from "../world/world.ts";

/** For one workload, and for all together. Kubernetes supports 150,000 pods in a cluster. */
export const MAX_WANTED_PODS = 200_000;

const LIMIT = `Podlab simulates at most ${withCommas(MAX_WANTED_PODS)} pods`;

const wantedInAll: Index<{ pods: number }> = {
  build: ({ store }) => ({
    pods: sum([...SCALABLE_KINDS, "Job"].flatMap((kind) => store.list(kind)), shareOf),
  }),
  update(total, { kind, before, after }) {
    if (kind !== "Pod") total.pods += shareOf(after) - shareOf(before);
  },
};

/** Refuses an object that asks for too many pods, alone or with the cluster's other workloads. */
export function enforcePodLimit(world: World, object: KubeObject, old?: KubeObject): void {
  if (object.kind === "Pod") return;
  enforceOwnPodLimit(object);
  const added = shareOf(object) - shareOf(old);
  if (added > 0) enforceTotal(object, indexed(world, wantedInAll).pods + added);
}

export function enforceOwnPodLimit(object: KubeObject): void {
  for (const [path, count] of countsIn(object)) {
    if (count > MAX_WANTED_PODS) throw refusal(object, path, `it asks for ${count}, and ${LIMIT}`);
  }
}

/** `total` is what the cluster's workloads would want, with `object` among them. */
export function enforceTotal(object: KubeObject, total: number): void {
  if (total <= MAX_WANTED_PODS) return;
  const path = object.kind === "Job" ? "spec.parallelism" : "spec.replicas";
  throw refusal(object, path, `with it the workloads ask for ${total} in all, and ${LIMIT}`);
}

/** What an object adds to the total. A Deployment's ReplicaSets would count its pods again. */
export function shareOf(object: KubeObject | undefined): number {
  if (!object || object.kind === "DaemonSet") return 0;
  if (object.kind === "ReplicaSet" && controllerOf(object)?.kind === "Deployment") return 0;
  return Math.max(0, wantedReplicas(object) ?? 0);
}

/** Each field that can call for pods, with their number. */
function countsIn(object: KubeObject): [path: string, count: number][] {
  if (isKind(object, "HorizontalPodAutoscaler")) {
    // A huge maxReplicas is how people say "no bound", so the controller keeps to the limit instead.
    return [["spec.minReplicas", object.spec.minReplicas ?? 1]];
  }
  if (isKind(object, "CronJob")) return jobCounts("spec.jobTemplate.spec", object.spec.jobTemplate.spec);
  if (isKind(object, "Job")) return jobCounts("spec", object.spec);
  if (isKind(object, "Deployment")) {
    // Scaling during a rollout fills the whole surge, however few the replicas are.
    const { replicas = 1, strategy } = object.spec;
    const surge = scaled(strategy?.rollingUpdate?.maxSurge, replicas, Math.ceil);
    return [["spec.replicas", replicas], ["spec.strategy.rollingUpdate.maxSurge", surge]];
  }
  return SCALABLE_KINDS.includes(kindOf(object).id) ? [["spec.replicas", wantedReplicas(object) ?? 0]] : [];
}

/** Each completion leaves a pod behind. */
function jobCounts(path: string, { parallelism = 1, completions }: Job["spec"]): [string, number][] {
  return [
    completions === undefined ? [`${path}.parallelism`, parallelism] : [`${path}.completions`, completions],
  ];
}

function refusal(object: KubeObject, path: string, message: string): LimitError {
  return new LimitError(kindOf(object), object.metadata.name, { path, message });
}

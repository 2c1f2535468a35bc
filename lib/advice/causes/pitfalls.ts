/** Fields that stop no pod, and yet do harm that nothing in Kubernetes reports. */
import { attempt } from "../../api/errors.ts";
import { isKind } from "../../api/metadata.ts";
import { mergePatch } from "../../api/patch/merge.ts";
import { qosClassOf } from "../../api/qos.ts";
import { isManifest } from "../../api/receive.ts";
import { cite, type Rule } from "../../api/rules.ts";
import type { HorizontalPodAutoscaler, KubeObject, Pod } from "../../api/types.ts";
import { isScalable, isWorkload } from "../../api/workloads.ts";
import { LAST_APPLIED } from "../../api/well_known.ts";
import { create, remove, update } from "../../apiserver/calls.ts";
import { asFields, without } from "../../base/records.ts";
import { applyObject, lastApplied, withLastApplied } from "../../client/apply.ts";
import { connect } from "../../cluster/connect.ts";
import { targetOf } from "../../controllers/hpa/target.ts";
import { podFromTemplate } from "../../controllers/shared/pod_control.ts";
import { defineLookup } from "../../world/lookups.ts";
import { ownersOf, wantedReplicas } from "../../world/workloads.ts";
import { forkWorld, type World } from "../../world/world.ts";
import { standsFor } from "../stand_ins.ts";
import { podSpecIn, type Slip } from "../slips/slip.ts";
import { type Cause, causeOf } from "./causes.ts";

/** `check` gives the slip, and `why` the rule, with what came of following the slip's hint. */
interface Pitfall extends Slip {
  rule: Rule;
  /** Takes the hint on a fork, and says what it brought, if it worked. */
  tryHint(fork: World): string | undefined;
}

export function pitfallsIn(world: World, object: KubeObject): Pitfall[] {
  return [...emptyPodResources(object), ...replicasBesideAutoscaler(world, object)];
}

/** For a pod those of its workload, and for an autoscaler those of its target. */
export function pitfallCauses(world: World, asked: KubeObject): Cause[] {
  const object = isKind(asked, "HorizontalPodAutoscaler")
    ? targetOf(world, asked)
    : ownersOf(world, asked).findLast(isWorkload) ?? asked;
  if (typeof object === "string") return [];
  const pitfalls = asked.kind === "Pod" ? emptyPodResources(object) : pitfallsIn(world, object);
  return pitfalls.map(({ rule, hint, tryHint }) => {
    let seen: string | undefined;
    attempt(() => seen = tryHint(forkWorld(world)));
    return {
      ...causeOf(world, rule, object),
      ...seen && { remedy: `${hint} On a copy of the cluster, ${seen}.` },
    };
  });
}

function emptyPodResources(object: KubeObject): Pitfall[] {
  const found = podSpecIn(object);
  if (!found?.spec.resources || qosClassOf(found.spec) !== "BestEffort") return [];
  const spec = { ...found.spec, resources: undefined };
  if (qosClassOf(spec) === "BestEffort") return [];
  const path = `${found.path}.resources`;
  const text =
    "When a pod has resources of its own, even {}, they alone decide its QoS class. These name no cpu or " +
    "memory, so the pod is BestEffort whatever its containers request, and the kernel kills it first when memory runs out.";
  return [{
    path,
    message: "it is empty, which makes the pod BestEffort whatever its containers request",
    hint: `Remove ${path}.`,
    rule: { id: "resources.empty", text, fields: [path] },
    tryHint(fork): string {
      // The trial pod must not count beside the one that it stands for.
      for (const quota of fork.store.list("ResourceQuota", object.metadata.namespace)) remove(fork, quota);
      const pod = create(fork, podFromTemplate(object, { spec }), { dryRun: true }) as Pod;
      return `a new pod was then ${pod.status!.qosClass}`;
    },
  }];
}

const autoscalersAimedAt = defineLookup(
  "HorizontalPodAutoscaler",
  ({ metadata, spec: { scaleTargetRef: { kind, name } } }) => [`${metadata.namespace} ${kind} ${name}`],
);

function autoscalerOf(world: World, { kind, metadata }: KubeObject): HorizontalPodAutoscaler | undefined {
  const all = autoscalersAimedAt(world, `${metadata.namespace} ${kind} ${metadata.name}`);
  // Of several, the one that was created first is named.
  return all.length < 2
    ? all[0]
    : world.store.list("HorizontalPodAutoscaler", metadata.namespace).find((each) => all.includes(each));
}

function replicasBesideAutoscaler(world: World, object: KubeObject): Pitfall[] {
  // A stand-in always has replicas, whether or not its custom resource sets any.
  const hpa = isScalable(object) && !standsFor(object) && autoscalerOf(world, object);
  if (!hpa) return [];
  let manifest = {} as KubeObject;
  attempt(() => manifest = asFields(lastApplied(object)) as unknown as KubeObject);
  const { replicas } = asFields(manifest.spec);
  const { minReplicas = 1, maxReplicas } = hpa.spec;
  if (
    !isManifest(manifest) || typeof replicas !== "number" ||
    (replicas === minReplicas && replicas === maxReplicas)
  ) return [];
  const { name } = hpa.metadata;
  const text =
    `HorizontalPodAutoscaler ${name} sets spec.replicas, and so does the manifest. Each kubectl apply ` +
    `puts the count back to ${replicas}, whatever the load, ${
      replicas === 0 ? "and at 0 the autoscaler is off" : "until the autoscaler moves it again"
    }.`;
  return [{
    path: "spec.replicas",
    message: `each apply puts it back to ${replicas}, whatever HorizontalPodAutoscaler ${name} has chosen`,
    hint:
      "Remove replicas from the manifest. If it was ever applied, run kubectl apply set-last-applied -f " +
      "on the new manifest first, or the next apply sets the count to 1.",
    rule: {
      id: "replicas.autoscaled",
      text,
      by: [cite(hpa, "spec.scaleTargetRef")],
      fields: ["spec.replicas"],
    },
    tryHint(fork): string | undefined {
      const count = Math.max(2, replicas === maxReplicas ? minReplicas : maxReplicas);
      const edited = { ...manifest, spec: without(asFields(manifest.spec), "replicas") };
      const annotations = { [LAST_APPLIED]: withLastApplied(edited).metadata.annotations![LAST_APPLIED] };
      const live = fork.store.get(object.kind, object.metadata.namespace, object.metadata.name);
      update(fork, mergePatch(live, { metadata: { annotations }, spec: { replicas: count } }));
      const applied = applyObject(connect(fork), edited, { namespace: object.metadata.namespace }).object;
      return wantedReplicas(applied) === count
        ? `an apply then left a count of ${count} as it was`
        : undefined;
    },
  }];
}

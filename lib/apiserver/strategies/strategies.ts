/** What the API server itself adds to an object of each kind, as it is created or updated. */
import { isKind, withCondition } from "../../api/metadata.ts";
import { qosClassOf } from "../../api/qos.ts";
import type {
  HorizontalPodAutoscaler,
  Job,
  KubeObject,
  Labels,
  Pod,
  PodAffinity,
  PodAffinityTerm,
  PodSpec,
  PodStatus,
  Requirement,
  TopologySpreadConstraint,
} from "../../api/types.ts";
import { hasChanged } from "../../api/validation/changes.ts";
import { generatedJobLabels } from "../../api/validation/jobs.ts";
import { equal, own } from "../../base/records.ts";
import { timestamp } from "../../base/time.ts";
import type { World } from "../../world/world.ts";
import { withAddresses } from "./service_addresses.ts";

/** A new object's status, whatever its manifest says. A Node alone keeps the one that it comes with. */
const FIRST_STATUS: Record<string, object> = {
  CronJob: {},
  DaemonSet: { currentNumberScheduled: 0, desiredNumberScheduled: 0, numberMisscheduled: 0, numberReady: 0 },
  Deployment: {},
  HorizontalPodAutoscaler: { currentMetrics: null, desiredReplicas: 0 },
  Job: {},
  Namespace: { phase: "Active" },
  PersistentVolumeClaim: { phase: "Pending" },
  PodDisruptionBudget: { currentHealthy: 0, desiredHealthy: 0, disruptionsAllowed: 0, expectedPods: 0 },
  ReplicaSet: { replicas: 0 },
  ReplicationController: { replicas: 0 },
  ResourceQuota: {},
  Service: { loadBalancer: {} },
  StatefulSet: { availableReplicas: 0, replicas: 0 },
};

/** The kinds that count changes to their spec in `metadata.generation`. */
const GENERATIONAL = new Set([
  "CronJob",
  "DaemonSet",
  "Deployment",
  "Job",
  "Pod",
  "PodDisruptionBudget",
  "PriorityClass",
  "ReplicaSet",
  "ReplicationController",
  "StatefulSet",
]);

export const TEMPLATE_GENERATION = "deprecated.daemonset.template.generation";

/** `object` is the caller's own copy, with its name and UID, and is changed in place. */
export function prepareForCreate(world: World, kind: string, object: KubeObject): void {
  if (GENERATIONAL.has(kind)) object.metadata.generation = 1;
  if (Object.hasOwn(FIRST_STATUS, kind)) object.status = FIRST_STATUS[kind];
  if (isKind(object, "Pod")) {
    object.spec = withLabelKeysResolved(object.spec, object.metadata.labels);
    object.status = firstPodStatus(object, world.now);
  } else if (isKind(object, "Job")) generateSelector(object);
  else if (isKind(object, "Service")) object.spec = withAddresses(world, object);
  else if (isKind(object, "HorizontalPodAutoscaler")) dropTolerances(object);
  else if (isKind(object, "Namespace")) {
    const finalizers = object.spec?.finalizers ?? [];
    object.spec = {
      finalizers: finalizers.includes("kubernetes") ? finalizers : [...finalizers, "kubernetes"],
    };
  } else if (kind === "PersistentVolume") {
    object.status = { phase: "Pending", lastPhaseTransitionTime: timestamp(world.now) };
  } else if (kind === "LimitRange") object.metadata.name ||= object.metadata.uid!;
  else if (kind === "DaemonSet") {
    object.metadata.annotations = { ...object.metadata.annotations, [TEMPLATE_GENERATION]: "1" };
  }
}

export function prepareForUpdate(world: World, kind: string, object: KubeObject, old: KubeObject): void {
  if (isKind(object, "Service") && isKind(old, "Service")) object.spec = withAddresses(world, object, old);
  else if (isKind(object, "HorizontalPodAutoscaler")) dropTolerances(object);
  else if (kind === "Namespace") object.spec = old.spec;
  else if (isKind(object, "DaemonSet") && isKind(old, "DaemonSet")) {
    const edits = Number(old.metadata.annotations?.[TEMPLATE_GENERATION] ?? 1);
    const next = equal(object.spec.template, old.spec.template) ? edits : edits + 1;
    object.metadata.annotations = { ...object.metadata.annotations, [TEMPLATE_GENERATION]: String(next) };
  }
  countGeneration(object, old);
}

/** An HPA's own tolerance is behind a feature gate, which is off. */
function dropTolerances({ spec: { behavior } }: HorizontalPodAutoscaler): void {
  delete behavior?.scaleUp?.tolerance;
  delete behavior?.scaleDown?.tolerance;
}

export function countGeneration(object: KubeObject, old: KubeObject): void {
  if (old.metadata.generation === undefined) return;
  // A Deployment's annotations are copied to its ReplicaSets, so they count as its spec does.
  const changed = hasChanged(old.spec, object.spec) ||
    (object.kind === "Deployment" && !equal(object.metadata.annotations, old.metadata.annotations));
  object.metadata.generation = old.metadata.generation + Number(changed);
}

function firstPodStatus({ spec }: Pod, now: number): PodStatus {
  const status = { phase: "Pending", qosClass: qosClassOf(spec) };
  if (!spec.schedulingGates?.length) return status;
  const message = "Scheduling is blocked due to non-empty scheduling gates";
  const gated = {
    type: "PodScheduled",
    status: "False",
    reason: "SchedulingGated",
    message,
    lastProbeTime: null,
  };
  return { ...status, conditions: withCondition([], gated, now) };
}

/** Writes the pod's own values for `matchLabelKeys` and `mismatchLabelKeys` into its selectors. */
export function withLabelKeysResolved(spec: PodSpec, labels: Labels | undefined): PodSpec {
  const requirements = (keys: string[] | undefined, operator: string): Requirement[] =>
    (keys ?? []).filter((key) => own(labels, key) !== undefined).map((key) => ({
      key,
      operator,
      values: [labels![key]],
    }));
  const resolve = <T extends PodAffinityTerm | TopologySpreadConstraint>(term: T): T => {
    const more = [
      ...requirements(term.matchLabelKeys, "In"),
      ...requirements("mismatchLabelKeys" in term ? term.mismatchLabelKeys : [], "NotIn"),
    ];
    if (!term.labelSelector || more.length === 0) return term;
    const matchExpressions = [...term.labelSelector.matchExpressions ?? [], ...more];
    return { ...term, labelSelector: { ...term.labelSelector, matchExpressions } };
  };
  const resolveAll = ({
    requiredDuringSchedulingIgnoredDuringExecution: required,
    preferredDuringSchedulingIgnoredDuringExecution: preferred,
  }: PodAffinity): PodAffinity => ({
    ...required && { requiredDuringSchedulingIgnoredDuringExecution: required.map(resolve) },
    ...preferred && {
      preferredDuringSchedulingIgnoredDuringExecution: preferred.map((each) => (
        { ...each, podAffinityTerm: resolve(each.podAffinityTerm ?? { topologyKey: "" }) }
      )),
    },
  });
  const { affinity, topologySpreadConstraints: spread } = spec;
  return {
    ...spec,
    ...spread && { topologySpreadConstraints: spread.map(resolve) },
    ...affinity && {
      affinity: {
        ...affinity,
        ...affinity.podAffinity && { podAffinity: resolveAll(affinity.podAffinity) },
        ...affinity.podAntiAffinity && { podAntiAffinity: resolveAll(affinity.podAntiAffinity) },
      },
    },
  };
}

/** A Job finds its pods by its own UID, unless it asks to choose its selector. */
function generateSelector({ metadata, spec }: Job): void {
  if (spec.manualSelector) return;
  const selected = { "batch.kubernetes.io/controller-uid": metadata.uid! };
  const labels = { ...generatedJobLabels(metadata), ...spec.template.metadata?.labels };
  if (metadata.labels === spec.template.metadata?.labels) metadata.labels = labels;
  spec.template = { ...spec.template, metadata: { ...spec.template.metadata, labels } };
  spec.selector = { ...spec.selector, matchLabels: { ...selected, ...spec.selector?.matchLabels } };
}

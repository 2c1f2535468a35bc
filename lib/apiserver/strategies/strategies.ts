/** What the API server itself adds to an object of each kind, as it is created, updated or deleted. */
import type { Definition } from "../../api/custom/definition.ts";
import { withLabelKeysResolved } from "../../api/defaults/label_keys.ts";
import { withCondition } from "../../api/metadata.ts";
import { isFinished } from "../../api/pods.ts";
import { qosClassOf } from "../../api/qos.ts";
import { withAppArmorFields } from "../../api/security_profiles.ts";
import type { HorizontalPodAutoscaler, Job, Kinds, KubeObject } from "../../api/types.ts";
import { hasChanged } from "../../api/validation/changes.ts";
import { generatedJobLabels } from "../../api/validation/jobs.ts";
import { equal, own, without } from "../../base/records.ts";
import { timestamp } from "../../base/time.ts";
import type { World } from "../../world/world.ts";
import { withAddresses } from "./service_addresses.ts";

/** One kind's own rules in the API server. The hooks change `object`, the request's own copy, in place. */
interface Strategy<T = KubeObject> {
  /** Whether changes to its spec are counted in `metadata.generation`. */
  generational?: boolean;
  /** Whether a change outside the spec is counted too. */
  isNewGeneration?(object: T, old: T): boolean;
  /** A new object's status, whatever its manifest says. */
  firstStatus?: object;
  deletedStatus?: object;
  /** Holds a deleted object until a controller has cleaned up after it. */
  deletedFinalizer?: string;
  onCreate?(object: T, world: World): void;
  onUpdate?(object: T, old: T, world: World): void;
  /** Why it may not be deleted. */
  refusesDeletion?(object: T): string | false;
  gracePeriod?(object: T, asked: number | undefined): number;
}

export const TEMPLATE_GENERATION = "deprecated.daemonset.template.generation";

export const CLEANUP_FINALIZER = "customresourcecleanup.apiextensions.k8s.io";

const PERMANENT_NAMESPACES = ["default", "kube-system", "kube-public"];

const GATED = {
  type: "PodScheduled",
  status: "False",
  reason: "SchedulingGated",
  message: "Scheduling is blocked due to non-empty scheduling gates",
  lastProbeTime: null,
};

const STRATEGIES: { [K in keyof Kinds]?: Strategy<Kinds[K]> } & {
  CustomResourceDefinition: Strategy<Definition>;
} = {
  CronJob: { generational: true, firstStatus: {} },
  CustomResourceDefinition: {
    generational: true,
    firstStatus: { acceptedNames: { kind: "", plural: "" } },
    deletedFinalizer: CLEANUP_FINALIZER,
    onCreate: noteStoredVersion,
    onUpdate: noteStoredVersion,
  },
  DaemonSet: {
    generational: true,
    firstStatus: {
      currentNumberScheduled: 0,
      desiredNumberScheduled: 0,
      numberMisscheduled: 0,
      numberReady: 0,
    },
    onCreate: (set) => setTemplateGeneration(set, 1),
    onUpdate(set, old) {
      const edits = Number(old.metadata.annotations?.[TEMPLATE_GENERATION] ?? 1);
      setTemplateGeneration(set, equal(set.spec.template, old.spec.template) ? edits : edits + 1);
    },
  },
  Deployment: {
    generational: true,
    // They are copied to its ReplicaSets, so they count as its spec does.
    isNewGeneration: ({ metadata }, old) => !equal(metadata.annotations, old.metadata.annotations),
    firstStatus: {},
  },
  DeviceClass: { generational: true },
  HorizontalPodAutoscaler: {
    firstStatus: { currentMetrics: null, desiredReplicas: 0 },
    onCreate: dropTolerances,
    onUpdate: dropTolerances,
  },
  Job: { generational: true, firstStatus: {}, onCreate: generateSelector },
  LimitRange: { onCreate: ({ metadata }) => void (metadata.name ||= metadata.uid!) },
  Namespace: {
    firstStatus: { phase: "Active" },
    deletedStatus: { phase: "Terminating" },
    onCreate(namespace) {
      namespace.spec = { finalizers: [...new Set([...namespace.spec?.finalizers ?? [], "kubernetes"])] };
    },
    onUpdate: (namespace, old) => void (namespace.spec = old.spec),
    refusesDeletion: ({ metadata }) =>
      PERMANENT_NAMESPACES.includes(metadata.name) && "this namespace may not be deleted",
  },
  PersistentVolume: {
    onCreate(volume: KubeObject, { now }) {
      volume.status = { phase: "Pending", lastPhaseTransitionTime: timestamp(now) };
    },
  },
  PersistentVolumeClaim: { firstStatus: { phase: "Pending" } },
  Pod: {
    generational: true,
    onCreate(pod, { now }) {
      pod.spec = withLabelKeysResolved(pod.spec, pod.metadata.labels);
      if (pod.spec && pod.metadata.annotations) pod.spec = withAppArmorFields(pod);
      pod.status = { phase: "Pending", qosClass: qosClassOf(pod.spec) };
      if (pod.spec.schedulingGates?.length) pod.status.conditions = withCondition([], GATED, now);
    },
    gracePeriod(pod, asked) {
      if (!pod.spec.nodeName || isFinished(pod)) return 0;
      const seconds = asked ?? pod.spec.terminationGracePeriodSeconds ?? 30;
      // A timestamp cannot hold every 64-bit grace period.
      return seconds < 0 ? 1 : Math.min(seconds, 2 ** 32);
    },
  },
  PodDisruptionBudget: {
    generational: true,
    firstStatus: { currentHealthy: 0, desiredHealthy: 0, disruptionsAllowed: 0, expectedPods: 0 },
  },
  PriorityClass: {
    generational: true,
    refusesDeletion: ({ metadata }) =>
      metadata.name.startsWith("system-") && "this is a system priority class and cannot be deleted",
  },
  ReplicaSet: { generational: true, firstStatus: { replicas: 0 } },
  ReplicationController: { generational: true, firstStatus: { replicas: 0 } },
  ResourceClaim: { firstStatus: {} },
  ResourceQuota: { firstStatus: {} },
  ResourceSlice: { generational: true },
  Service: {
    firstStatus: { loadBalancer: {} },
    onCreate: (service, world) => void (service.spec = withAddresses(world, service)),
    onUpdate: (service, old, world) => void (service.spec = withAddresses(world, service, old)),
  },
  StatefulSet: { generational: true, firstStatus: { availableReplicas: 0, replicas: 0 } },
  ValidatingAdmissionPolicy: { generational: true, firstStatus: {} },
  ValidatingAdmissionPolicyBinding: { generational: true },
};

const COUNTS_SPEC: Strategy = { generational: true };

/** For a kind whose content stands beside its metadata, with no spec around it. */
const COUNTS_CONTENT: Strategy = {
  generational: true,
  isNewGeneration: (object, old) => hasChanged(without(old, "metadata"), without(object, "metadata")),
};

/** The kinds that Podlab only stores. */
const STORED_ONLY: Record<string, Strategy> = {
  EndpointSlice: {
    generational: true,
    isNewGeneration: (slice, old) =>
      COUNTS_CONTENT.isNewGeneration!(slice, old) || hasChanged(old.metadata.labels, slice.metadata.labels),
  },
  FlowSchema: COUNTS_SPEC,
  Ingress: COUNTS_SPEC,
  IngressClass: COUNTS_SPEC,
  MutatingWebhookConfiguration: COUNTS_CONTENT,
  NetworkPolicy: COUNTS_SPEC,
  PodTemplate: COUNTS_CONTENT,
  PriorityLevelConfiguration: COUNTS_SPEC,
  ValidatingWebhookConfiguration: COUNTS_CONTENT,
};

export function strategyOf(kind: string): Strategy {
  return own(STRATEGIES as Record<string, Strategy>, kind) ?? own(STORED_ONLY, kind) ?? {};
}

/** `object` is the caller's own copy, with its name and UID, and is changed in place. */
export function prepareForCreate(world: World, kind: string, object: KubeObject): void {
  const { generational, firstStatus, onCreate } = strategyOf(kind);
  if (generational) object.metadata.generation = 1;
  if (firstStatus) object.status = firstStatus;
  onCreate?.(object, world);
}

export function prepareForUpdate(world: World, kind: string, object: KubeObject, old: KubeObject): void {
  strategyOf(kind).onUpdate?.(object, old, world);
  countGeneration(object, old);
}

function noteStoredVersion(definition: Definition): void {
  const { spec, status } = definition;
  const stored = spec.versions?.filter(({ storage }) => storage).slice(0, 1).map(({ name = "" }) => name) ??
    [];
  definition.status = {
    ...status,
    storedVersions: [...new Set([...status?.storedVersions ?? [], ...stored])],
  };
}

function setTemplateGeneration({ metadata }: KubeObject, edits: number): void {
  metadata.annotations = { ...metadata.annotations, [TEMPLATE_GENERATION]: String(edits) };
}

/** An HPA's own tolerance is behind a feature gate, which is off. */
function dropTolerances({ spec: { behavior } }: HorizontalPodAutoscaler): void {
  delete behavior?.scaleUp?.tolerance;
  delete behavior?.scaleDown?.tolerance;
}

export function countGeneration(object: KubeObject, old: KubeObject): void {
  if (old.metadata.generation === undefined) return;
  const changed = hasChanged(old.spec, object.spec) || strategyOf(object.kind).isNewGeneration?.(object, old);
  object.metadata.generation = old.metadata.generation + (changed ? 1 : 0);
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

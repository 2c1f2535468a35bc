/** What the API server finds wrong with an object, in its words and its order. Objects must have had their defaults. */
import type { FieldError } from "../errors.ts";
import { kindOf } from "../schema/kinds.ts";
import type { KubeObject, Pod } from "../types.ts";
import { checkAutoscaler } from "./autoscaler.ts";
import { checkData, checkNamespace, checkNode, checkRuntimeClass } from "./cluster.ts";
import { Field } from "./field.ts";
import { checkCronJob, checkJob } from "./jobs.ts";
import { checkFinalizerDomains, checkMetadata, checkMetadataUpdate } from "./metadata.ts";
import {
  dnsLabelProblems,
  dnsSubdomainProblems,
  pathSegmentProblems,
  serviceNameProblems,
  type TextRule,
} from "./names.ts";
import { checkNewPod } from "./pod.ts";
import { checkPodUpdate } from "./pod_update.ts";
import { checkBudget, checkLimitRange, checkPriorityClass, checkQuota } from "./policy.ts";
import { checkService } from "./service.ts";
import { checkClaim, checkPersistentVolume, checkStorageClass } from "./storage.ts";
import {
  checkControllerRevision,
  checkDaemonSet,
  checkDeployment,
  checkReplicaSet,
  checkReplicationController,
  checkStatefulSet,
} from "./workloads.ts";

/** Checks all but the metadata. `old` is given on an update. */
type Check<T> = (object: T, root: Field, old?: T) => void;

const checkAnyPod: Check<Pod> = (pod, root, old) =>
  old ? checkPodUpdate(pod, old, root) : checkNewPod(pod, root);

const CHECKS = new Map<string, Check<never>>(Object.entries({
  ConfigMap: checkData,
  ControllerRevision: checkControllerRevision,
  CronJob: checkCronJob,
  DaemonSet: checkDaemonSet,
  Deployment: checkDeployment,
  HorizontalPodAutoscaler: checkAutoscaler,
  Job: checkJob,
  LimitRange: checkLimitRange,
  Namespace: checkNamespace,
  Node: checkNode,
  PersistentVolume: checkPersistentVolume,
  PersistentVolumeClaim: checkClaim,
  Pod: checkAnyPod,
  PodDisruptionBudget: checkBudget,
  PriorityClass: checkPriorityClass,
  ReplicaSet: checkReplicaSet,
  ReplicationController: checkReplicationController,
  ResourceQuota: checkQuota,
  RuntimeClass: checkRuntimeClass,
  Secret: checkData,
  Service: checkService,
  StatefulSet: checkStatefulSet,
  StorageClass: checkStorageClass,
}));

/** Any other kind's name is a DNS subdomain. */
const NAME_RULES = new Map<string, TextRule>([
  ["Namespace", dnsLabelProblems],
  ["StatefulSet", dnsLabelProblems],
  ["Service", serviceNameProblems],
  ...[
    "APIService",
    "CertificateSigningRequest",
    "ClusterRole",
    "ClusterRoleBinding",
    "ClusterTrustBundle",
    "CSIDriver",
    "Event",
    "IPAddress",
    "PodDisruptionBudget",
    "Role",
    "RoleBinding",
  ].map((kind): [string, TextRule] => [kind, pathSegmentProblems]),
]);

function validate(object: KubeObject, old?: KubeObject): FieldError[] {
  const { id, group } = kindOf(object);
  const root = new Field();
  // A new budget's metadata is looked at only once the rest of it is sound.
  const metadata = (id === "PodDisruptionBudget" && !old ? new Field() : root).at("metadata");
  if (old) checkMetadataUpdate(object.metadata, old.metadata, metadata);
  checkMetadata(object.metadata, NAME_RULES.get(id) ?? dnsSubdomainProblems, metadata);
  if (group === "" || group === "apps") {
    checkFinalizerDomains(object.metadata.finalizers, metadata.at("finalizers"));
  }
  const check = CHECKS.get(id) as Check<KubeObject> | undefined;
  // A missing spec is judged as an empty one, so that each field that it lacks is named.
  check?.(object.spec ? object : { ...object, spec: {} }, root, old);
  return root.errors.length > 0 ? root.errors : metadata.errors;
}

export function validateObject(object: KubeObject): FieldError[] {
  return validate(object);
}

export function validateUpdate(object: KubeObject, old: KubeObject): FieldError[] {
  return validate(object, old);
}

/** What the API server finds wrong with an object, in its words and its order. Objects must have had their defaults. */
import type { FieldError } from "../errors.ts";
import { kindOf } from "../schema/kinds.ts";
import type { KubeObject, Pod, PodTemplate } from "../types.ts";
import { checkAutoscaler } from "./autoscaler.ts";
import { checkData, checkNamespace, checkNode, checkRuntimeClass } from "./cluster.ts";
import { checkClaimTemplate, checkDeviceClass, checkResourceClaim, checkResourceSlice } from "./devices.ts";
import { checkCronJob, checkJob } from "./jobs.ts";
import { type Check, validateWith } from "./object.ts";
import { checkNewPod, checkTemplate } from "./pod.ts";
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

const checkAnyPod: Check<Pod> = (pod, root, old) =>
  old ? checkPodUpdate(pod, old, root) : checkNewPod(pod, root);

const checkLoneTemplate: Check<KubeObject & { template?: PodTemplate }> = ({ template }, root) =>
  checkTemplate(template, root.at("template"));

/** The export `./quota` loads all of these, so a check that needs a library belongs in lib/apiserver/validation.ts. */
const CHECKS = new Map<string, Check<never>>(Object.entries({
  ConfigMap: checkData,
  ControllerRevision: checkControllerRevision,
  CronJob: checkCronJob,
  DaemonSet: checkDaemonSet,
  Deployment: checkDeployment,
  DeviceClass: checkDeviceClass,
  HorizontalPodAutoscaler: checkAutoscaler,
  Job: checkJob,
  LimitRange: checkLimitRange,
  Namespace: checkNamespace,
  Node: checkNode,
  PersistentVolume: checkPersistentVolume,
  PersistentVolumeClaim: checkClaim,
  Pod: checkAnyPod,
  PodDisruptionBudget: checkBudget,
  PodTemplate: checkLoneTemplate,
  PriorityClass: checkPriorityClass,
  ReplicaSet: checkReplicaSet,
  ReplicationController: checkReplicationController,
  ResourceClaim: checkResourceClaim,
  ResourceClaimTemplate: checkClaimTemplate,
  ResourceQuota: checkQuota,
  ResourceSlice: checkResourceSlice,
  RuntimeClass: checkRuntimeClass,
  Secret: checkData,
  Service: checkService,
  StatefulSet: checkStatefulSet,
  StorageClass: checkStorageClass,
}));

/** `old` is given on an update. */
export function validateUpdate(object: KubeObject, old?: KubeObject): FieldError[] {
  return validateWith(CHECKS.get(kindOf(object).id) as Check<KubeObject> | undefined, object, old);
}

export const validateObject = (object: KubeObject): FieldError[] => validateUpdate(object);

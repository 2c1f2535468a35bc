/** Which columns `kubectl get` shows for each kind. */
import { own } from "../../../base/records.ts";
import { AUTOSCALER_COLUMNS } from "./autoscalers.ts";
import * as cluster from "./cluster.ts";
import { AGE, type Column, NAME } from "./column.ts";
import { POD_COLUMNS } from "./pods.ts";
import * as policy from "./policy.ts";
import * as storage from "./storage.ts";
import * as workloads from "./workloads.ts";

const COLUMNS: Record<string, Column[]> = {
  ClusterRole: policy.CREATED_AT_COLUMNS,
  ConfigMap: cluster.CONFIG_MAP_COLUMNS,
  ControllerRevision: workloads.CONTROLLER_REVISION_COLUMNS,
  CronJob: workloads.CRON_JOB_COLUMNS,
  CustomResourceDefinition: policy.CREATED_AT_COLUMNS,
  DaemonSet: workloads.DAEMON_SET_COLUMNS,
  Deployment: workloads.DEPLOYMENT_COLUMNS,
  Event: cluster.EVENT_COLUMNS,
  HorizontalPodAutoscaler: AUTOSCALER_COLUMNS,
  Job: workloads.JOB_COLUMNS,
  LimitRange: policy.CREATED_AT_COLUMNS,
  Namespace: cluster.NAMESPACE_COLUMNS,
  Node: cluster.NODE_COLUMNS,
  PersistentVolume: storage.VOLUME_COLUMNS,
  PersistentVolumeClaim: storage.CLAIM_COLUMNS,
  Pod: POD_COLUMNS,
  PodDisruptionBudget: policy.BUDGET_COLUMNS,
  PriorityClass: policy.PRIORITY_CLASS_COLUMNS,
  ReplicaSet: workloads.REPLICA_SET_COLUMNS,
  ReplicationController: workloads.REPLICATION_CONTROLLER_COLUMNS,
  ResourceQuota: policy.QUOTA_COLUMNS,
  Role: policy.CREATED_AT_COLUMNS,
  RuntimeClass: cluster.RUNTIME_CLASS_COLUMNS,
  Secret: cluster.SECRET_COLUMNS,
  Service: cluster.SERVICE_COLUMNS,
  ServiceAccount: cluster.SERVICE_ACCOUNT_COLUMNS,
  StatefulSet: workloads.STATEFUL_SET_COLUMNS,
  StorageClass: storage.STORAGE_CLASS_COLUMNS,
};

export function columnsOf(kindId: string, wide: boolean): Column[] {
  return (own(COLUMNS, kindId) ?? [NAME, AGE]).filter((column) => wide || !column.wide);
}

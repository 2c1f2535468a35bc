/** Which columns `kubectl get` shows for each kind. */
import { own } from "../../../base/records.ts";
import { ACCESS_COLUMNS } from "./access.ts";
import { ADMISSION_COLUMNS } from "./admission.ts";
import { AUTOSCALER_COLUMNS } from "./autoscalers.ts";
import { CLUSTER_COLUMNS, EVENT_COLUMNS } from "./cluster.ts";
import { AGE, type Column, column, NAME } from "./column.ts";
import { CONTROL_PLANE_COLUMNS } from "./control_plane.ts";
import { DEVICE_COLUMNS } from "./devices.ts";
import { DRIVER_COLUMNS } from "./drivers.ts";
import { NETWORK_COLUMNS } from "./network.ts";
import { POD_COLUMNS } from "./pods.ts";
import { POLICY_COLUMNS } from "./policy.ts";
import { STORAGE_COLUMNS } from "./storage.ts";
import { POD_TEMPLATE_COLUMNS, SCALE_COLUMNS, WORKLOAD_COLUMNS } from "./workloads.ts";

/** For the kinds that the API server has no table for. */
const CREATED_AT: Column[] = [
  NAME,
  column("Created At", ({ metadata }) => metadata.creationTimestamp ?? "", "date"),
];

const COLUMNS: Record<string, Column[]> = {
  ...ACCESS_COLUMNS,
  ...ADMISSION_COLUMNS,
  ...CLUSTER_COLUMNS,
  ...CONTROL_PLANE_COLUMNS,
  ...DEVICE_COLUMNS,
  ...DRIVER_COLUMNS,
  ...NETWORK_COLUMNS,
  ...POLICY_COLUMNS,
  ...STORAGE_COLUMNS,
  ...WORKLOAD_COLUMNS,
  Event: EVENT_COLUMNS,
  Pod: POD_COLUMNS,
  PodTemplate: POD_TEMPLATE_COLUMNS,
  Scale: SCALE_COLUMNS,
  HorizontalPodAutoscaler: AUTOSCALER_COLUMNS,
  ClusterRole: CREATED_AT,
  CustomResourceDefinition: CREATED_AT,
  CSIStorageCapacity: CREATED_AT,
  LimitRange: CREATED_AT,
  Role: CREATED_AT,
};

export function columnsOf(kindId: string, wide: boolean): Column[] {
  return (own(COLUMNS, kindId) ?? [NAME, AGE]).filter((column) => wide || !column.wide);
}

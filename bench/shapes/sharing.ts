/** Clusters in which many workloads share one thing: a budget, a label, a sort of device, or too little room. */
import type { KubeObject } from "../../lib/api/types.ts";
import { times } from "../clusters.ts";
import { apart, container, nodes, object, poolNode, SMALL_POD, workload } from "./parts.ts";

function app(index: number, pod: object, labels = {}, replicas = 2): KubeObject {
  const name = `app-${index}`;
  return workload("Deployment", { name, labels: { app: name, ...labels } }, pod, { replicas });
}

/** One budget selects the pods of every Deployment. */
export function wideBudget(deployments: number): KubeObject[] {
  const matchLabels = { team: "shop" };
  return [
    ...nodes(deployments / 10),
    object("PodDisruptionBudget", { name: "all" }, {
      spec: { maxUnavailable: "10%", selector: { matchLabels } },
    }),
    ...times(deployments, (index) => app(index, SMALL_POD, matchLabels)),
  ];
}

/** Each tenant has twenty Deployments, and shares no node with any other tenant. */
export function tenants(deployments: number): KubeObject[] {
  const count = Math.ceil(deployments / 20);
  const ofTenant = (index: number): KubeObject => {
    const tenant = `tenant-${index % count}`;
    const matchExpressions = [{ key: "tenant", operator: "Exists" }, {
      key: "tenant",
      operator: "NotIn",
      values: [tenant],
    }];
    const pod = { ...SMALL_POD, nodeSelector: { tenant }, ...apart({ matchExpressions }) };
    return app(index, pod, { tenant });
  };
  return [
    ...times(2 * count, (index) => poolNode(index, 32, { tenant: `tenant-${index % count}` })),
    ...times(deployments, ofTenant),
  ];
}

/** Each Deployment claims one of the ten devices that a node has. */
export function devices(deployments: number): KubeObject[] {
  const slice = (index: number): KubeObject => {
    const name = `node-${index}`;
    const pool = { name, generation: 1, resourceSliceCount: 1 };
    const devices = times(10, (each) => ({ name: `gpu-${each}` }));
    return object("ResourceSlice", { name }, {
      spec: { driver: "gpu.example.com", nodeName: name, pool, devices },
    });
  };
  const requests = [{ name: "gpu", exactly: { deviceClassName: "gpu" } }];
  const pod = { ...SMALL_POD, resourceClaims: [{ name: "gpu", resourceClaimTemplateName: "gpu" }] };
  return [
    ...nodes(deployments / 10),
    ...times(deployments / 10, slice),
    object("DeviceClass", { name: "gpu" }, { spec: {} }),
    object("ResourceClaimTemplate", { name: "gpu" }, { spec: { spec: { devices: { requests } } } }),
    ...times(deployments, (index) => app(index, pod, {}, 1)),
  ];
}

/** Pools of ten nodes, each with a DaemonSet of its own. */
export function poolDaemons(count: number): KubeObject[] {
  const agent = (pool: number): KubeObject =>
    workload("DaemonSet", { name: `agent-${pool}` }, {
      ...SMALL_POD,
      nodeSelector: { pool: `pool-${pool}` },
    });
  return [
    ...times(count, (index) => poolNode(index, 32, { pool: `pool-${Math.floor(index / 10)}` })),
    ...times(count / 10, agent),
  ];
}

/** A fifth of the Jobs fit at a time, and each makes room for another as it ends. */
export function jobQueue(jobs: number): KubeObject[] {
  const job = (index: number): KubeObject => {
    const containers = [{ ...container(`${900 + index % 90}m`), command: ["sleep", `${10 + index % 300}`] }];
    const template = { spec: { restartPolicy: "Never", containers } };
    return object("Job", { name: `job-${index}` }, { spec: { template } });
  };
  return [...nodes(jobs / 20, 4), ...times(jobs, job)];
}

/** There is room for one pod more in each hundred, so a rollout of all has nearly every new pod wait. */
export function nearlyFull(deployments: number): KubeObject[] {
  const pod = { containers: [container("990m")] };
  return [...nodes(deployments / 10, 20), ...times(deployments * 99 / 100, (index) => app(index, pod))];
}

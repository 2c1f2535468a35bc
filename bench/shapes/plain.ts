/** Clusters that each lean on one mechanism. */
import type { KubeObject } from "../../lib/api/types.ts";
import { times, ZONE } from "../clusters.ts";
import {
  apart,
  budget,
  container,
  DISK,
  diskClass,
  helmLabels,
  HOST,
  nodes,
  nodesWith,
  object,
  required,
  service,
  SMALL_POD,
  spread,
  WITH_DISKS,
  workload,
} from "./parts.ts";

/** Deployments of one to three replicas, whose labels all begin with the same one. */
export function smallServices(deployments: number): KubeObject[] {
  const app = (index: number): KubeObject[] => {
    const metadata = { name: `app-${index}`, labels: helmLabels(`app-${index}`) };
    const own = { matchLabels: metadata.labels };
    const pod = { containers: [container(`${50 + index % 200}m`)], ...apart(own), ...spread(own) };
    return [
      workload("Deployment", metadata, pod, { replicas: 1 + index % 3 }),
      budget(metadata),
      service(metadata),
    ];
  };
  return [...nodes(deployments / 10), ...times(deployments, app).flat()];
}

/** Ten volumes to a node, and StatefulSets of three that claim them all. */
export function localVolumes(volumes: number): KubeObject[] {
  const volume = (index: number): KubeObject =>
    object("PersistentVolume", { name: `disk-${index}` }, {
      spec: {
        ...DISK,
        capacity: { storage: "1Gi" },
        local: { path: `/disks/${index}` },
        nodeAffinity: { required: nodesWith(HOST, [`node-${Math.floor(index / 10)}`]) },
      },
    });
  const set = (index: number): KubeObject =>
    workload("StatefulSet", { name: `db-${index}` }, SMALL_POD, { replicas: 3, ...WITH_DISKS });
  return [
    ...nodes(volumes / 10),
    diskClass("kubernetes.io/no-provisioner"),
    ...times(volumes, volume),
    ...times(Math.floor(volumes / 3), set),
  ];
}

/** A full cluster, half of which goes to more important pods. */
export function preemption(count: number): KubeObject[] {
  const important = { containers: [container("1")], priorityClassName: "high" };
  return [
    ...nodes(count, 4),
    object("PriorityClass", { name: "high" }, { value: 1000 }),
    workload("Deployment", { name: "low" }, { containers: [container("500m")] }, { replicas: 8 * count }),
    workload("Deployment", { name: "high" }, important, { replicas: 2 * count }),
  ];
}

/**
 * Small, unlike Deployments of three priorities, the lowest first, that ask for half as much again as there is.
 * With clashes, every fifth has four replicas that must each have one of the three zones to itself.
 */
export function priorities(deployments: number, hasClashes = false): KubeObject[] {
  const level = (index: number): KubeObject =>
    object("PriorityClass", { name: `level-${index}` }, { value: index });
  const app = (index: number): KubeObject => {
    const priorityClassName = `level-${Math.floor(3 * index / deployments)}`;
    const pod = { containers: [container(`${200 + index % 200}m`)], priorityClassName };
    const name = `app-${index}`;
    return hasClashes && index % 5 === 0
      ? workload("Deployment", { name }, { ...pod, ...apart({ matchLabels: { app: name } }, ZONE) }, {
        replicas: 4,
      })
      : workload("Deployment", { name }, pod, { replicas: 1 + index % 3 });
  };
  return [...nodes(deployments / 10, 4), ...times(3, level), ...times(deployments, app)];
}

/** Small Deployments, each of which requires, avoids or prefers other nodes than the last. */
export function nodeAffinities(deployments: number): KubeObject[] {
  const count = deployments / 10;
  const app = (index: number): KubeObject => {
    const host = `node-${index % count}`;
    const term = (operator: string): object => ({
      matchExpressions: [{ key: HOST, operator, values: [host] }, { key: ZONE, operator: "Exists" }],
    });
    const preferences = [{ weight: 1 + index % 100, preference: term("In") }];
    const placements = [
      { nodeSelector: { [HOST]: host } },
      { affinity: { nodeAffinity: required({ nodeSelectorTerms: [term("In")] }) } },
      {
        affinity: { nodeAffinity: required({ nodeSelectorTerms: [term("NotIn")] }) },
        ...spread({ matchLabels: { app: `app-${index}` } }, "DoNotSchedule"),
      },
      { affinity: { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: preferences } } },
    ];
    const pod = { ...SMALL_POD, ...placements[Math.floor(index / count) % placements.length] };
    return workload("Deployment", { name: `app-${index}` }, pod, { replicas: 1 + index % 3 });
  };
  return [...nodes(count), ...times(deployments, app)];
}

/** It rolls out one pod at a time. */
export function oneDeployment(replicas: number): KubeObject[] {
  const strategy = { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } };
  return [
    ...nodes(replicas / 10),
    workload("Deployment", { name: "web" }, SMALL_POD, { replicas, strategy }),
  ];
}

export function oneStatefulSet(replicas: number): KubeObject[] {
  const set = workload("StatefulSet", { name: "db" }, SMALL_POD, { replicas, serviceName: "db" });
  return [...nodes(replicas / 10), set];
}

export function oneDaemonSet(count: number): KubeObject[] {
  return [...nodes(count), workload("DaemonSet", { name: "agent" }, SMALL_POD)];
}

/** A cluster that many teams share. The same size and seed always give the same objects. */
import type { KubeObject } from "../../lib/api/types.ts";
import { hashText } from "../../lib/base/hash.ts";
import { times } from "../clusters.ts";
import {
  apart,
  budget,
  container,
  diskClass,
  helmLabels,
  type Metadata,
  nodesWith,
  object,
  poolNode,
  required,
  service,
  spread,
  WITH_DISKS,
  workload,
} from "./parts.ts";

/** What can be left out, to see what each costs. Nodes, namespaces and Deployments are always there. */
export const INGREDIENTS = [
  "quotas",
  "limits",
  "security",
  "policies",
  "disks",
  "daemons",
  "jobs",
  "cronjobs",
  "autoscalers",
  "budgets",
  "services",
  "config",
  "affinity",
  "pending",
] as const;

export type Ingredient = typeof INGREDIENTS[number];

const APPS_PER_TEAM = 10;
const APPS_PER_NODE = 10;

/** The choices about one object. Each depends on the seed, the object and the question alone. */
interface Dice {
  below(limit: number, question: string): number;
  /** True for this many objects in a hundred, if the ingredient is wanted. */
  has(ingredient: Ingredient, percent?: number): boolean;
}

export function mixedCluster(
  apps: number,
  seed = 1,
  ingredients: readonly Ingredient[] = INGREDIENTS,
): KubeObject[] {
  const diceFor = (subject: string): Dice => {
    const below: Dice["below"] = (limit, question) => hashText(`${subject} ${question}`, seed) % limit;
    return {
      below,
      has: (what, percent = 100) => ingredients.includes(what) && below(100, `${what} ${percent}`) < percent,
    };
  };
  const { has } = diceFor("cluster");
  const teamOf = (index: number): string => `team-${index}`;
  const appAt = (index: number): KubeObject[] => {
    const name = `app-${index}`;
    const namespace = teamOf(Math.floor(index / APPS_PER_TEAM));
    return app({ name, namespace, labels: helmLabels(name) }, diceFor(name));
  };
  return [
    ...times(Math.max(10, Math.ceil(apps / APPS_PER_NODE)), node),
    ...has("disks") ? [diskClass("ebs.csi.aws.com")] : [],
    ...has("policies") ? POLICIES : [],
    ...has("daemons") ? ["logs", "metrics"].map(daemon) : [],
    ...times(Math.ceil(apps / APPS_PER_TEAM), (index) => team(teamOf(index), diceFor(teamOf(index)))).flat(),
    ...times(apps, appAt).flat(),
  ];
}

/** Of every ten nodes, six are general, two are large, and two are tainted for batch work. */
function node(index: number): KubeObject {
  const pool = index % 10 < 6 ? "general" : index % 10 < 8 ? "large" : "batch";
  const taints = pool === "batch" ? [{ key: "batch", effect: "NoSchedule" }] : [];
  return poolNode(index, pool === "large" ? 32 : 16, { pool }, taints);
}

function daemon(name: string): KubeObject {
  const pod = { containers: [container("50m")], tolerations: [{ operator: "Exists" }] };
  return workload("DaemonSet", { name, namespace: "kube-system" }, pod);
}

function policy(name: string, apiGroups: string[], resources: string[], expression: string): KubeObject[] {
  const resourceRules = [{ apiGroups, apiVersions: ["v1"], operations: ["CREATE", "UPDATE"], resources }];
  const matchResources = { namespaceSelector: { matchExpressions: [{ key: "team", operator: "Exists" }] } };
  return [
    object("ValidatingAdmissionPolicy", { name }, {
      spec: { matchConstraints: { resourceRules }, validations: [{ expression }] },
    }),
    object("ValidatingAdmissionPolicyBinding", { name }, {
      spec: { policyName: name, validationActions: ["Deny"], matchResources },
    }),
  ];
}

const POLICIES = [
  ...policy("tagged", [""], ["pods"], "object.spec.containers.all(c, !c.image.endsWith(':latest'))"),
  ...policy(
    "named",
    ["apps"],
    ["deployments", "statefulsets"],
    "'app.kubernetes.io/name' in object.metadata.labels",
  ),
  ...policy("modest", ["apps"], ["deployments"], "object.spec.replicas <= 50"),
];

function team(namespace: string, { has }: Dice): KubeObject[] {
  const levels = {
    "pod-security.kubernetes.io/enforce": "baseline",
    ...has("security", 20) && { "pod-security.kubernetes.io/warn": "restricted" },
  };
  const hard = {
    "requests.cpu": "2000",
    "requests.memory": "1Ti",
    "requests.storage": "1Ti",
    pods: has("pending", 3) ? "15" : "200",
  };
  const limits = [{
    type: "Container",
    default: { memory: "2Gi" },
    defaultRequest: { cpu: "100m", memory: "128Mi" },
  }];
  return [
    object("Namespace", { name: namespace, labels: { team: namespace, ...has("security") && levels } }),
    ...has("quotas") ? [object("ResourceQuota", { name: "share", namespace }, { spec: { hard } })] : [],
    ...has("limits") ? [object("LimitRange", { name: "defaults", namespace }, { spec: { limits } })] : [],
  ];
}

function app(metadata: Metadata, dice: Dice): KubeObject[] {
  const { has, below } = dice;
  const { name, namespace, labels } = metadata;
  const pod = podSpec(metadata, dice);
  const config = has("config", 60)
    ? [
      object("ConfigMap", { name, namespace }, { data: { LEVEL: "info" } }),
      object("Secret", { name, namespace }, { stringData: { GREETING: name } }),
    ]
    : [];
  const tolerations = [{ key: "batch", operator: "Exists" }];
  const job = { template: { metadata: { labels }, spec: { ...pod, restartPolicy: "Never", tolerations } } };
  if (has("jobs", 5)) return [...config, object("Job", metadata, { spec: job })];
  if (has("cronjobs", 6)) {
    const spec = { schedule: `${below(60, "minute")} * * * *`, jobTemplate: { spec: job } };
    return [...config, object("CronJob", metadata, { spec })];
  }
  const replicas = 1 + below(3, "replicas");
  const kind = has("disks", 10) ? "StatefulSet" : "Deployment";
  return [
    ...config,
    workload(kind, metadata, pod, { replicas, ...kind === "StatefulSet" && WITH_DISKS }),
    ...has("services", 80) ? [service(metadata)] : [],
    ...has("budgets", 40) ? [budget(metadata)] : [],
    ...has("autoscalers", 25) ? [autoscaler(kind, metadata)] : [],
  ];
}

function autoscaler(kind: string, { name, namespace }: Metadata): KubeObject {
  const metrics = [{
    type: "Resource",
    resource: { name: "cpu", target: { type: "Utilization", averageUtilization: 70 } },
  }];
  const spec = {
    scaleTargetRef: { apiVersion: "apps/v1", kind, name },
    minReplicas: 2,
    maxReplicas: 6,
    metrics,
  };
  return object("HorizontalPodAutoscaler", { name, namespace }, { spec });
}

function podSpec({ name }: Metadata, { has, below }: Dice): object {
  const cpu = has("pending", 2) ? 40_000 + below(9000, "cpu") : 50 + below(400, "cpu");
  const main = {
    ...container(`${cpu}m`, `${64 + below(900, "memory")}Mi`),
    image: `registry.example/${name}:1.${below(20, "version")}`,
    readinessProbe: { httpGet: { path: "/ready", port: 8080 }, initialDelaySeconds: below(15, "delay") },
    ...has("config", 60) && { envFrom: [{ configMapRef: { name } }, { secretRef: { name } }] },
  };
  const own = { matchExpressions: [{ key: "app.kubernetes.io/name", operator: "In", values: [name] }] };
  const inPools = (...pools: string[]): object => ({
    affinity: { nodeAffinity: required(nodesWith("pool", pools)) },
  });
  const rules = [
    apart(own),
    spread(own),
    { ...apart(own), ...spread(own) },
    inPools("general", "large"),
    inPools("large"),
  ];
  return {
    containers: [main, ...has("limits", 20) ? [{ name: "proxy", image: "proxy:2.1" }] : []],
    ...has("affinity", 60) && rules[below(rules.length, "rule")],
    ...has("pending", 1) && { nodeSelector: { pool: "batch" } },
  };
}

/** The special cases and the refusals, which generated writes seldom or never reach. */
import { LAST_APPLIED } from "../../../../lib/api/well_known.ts";
import type { Fields } from "../../../../lib/base/records.ts";
import type { ApplyCase, Step } from "./cases.ts";

const step = (how: Step["how"]) => (manager: string, body: Step["body"], more?: Partial<Step>): Step => (
  { how, manager, body, ...more }
);
const [apply, create, update, merge, json] = (["apply", "create", "update", "merge", "json"] as const).map(
  step,
);
const on = (kind: ApplyCase["kind"], ...steps: Step[]): ApplyCase => ({ kind, steps });

const web = { name: "web", image: "nginx" };
const deployment = (containers: unknown = [web], more?: Fields): Fields => ({
  spec: {
    selector: { matchLabels: { app: "web" } },
    template: { metadata: { labels: { app: "web" } }, spec: { containers } },
    ...more,
  },
});
const data = (a: string, more?: Fields): Fields => ({ data: { a, ...more } });
const lastApplied = JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", ...data("1", { b: "1" }) });
const entries = (managedFields: unknown): Fields => ({ metadata: { managedFields } });
const entry = {
  manager: "helm",
  operation: "Apply",
  apiVersion: "v1",
  fieldsType: "FieldsV1",
  fieldsV1: { "f:data": { ".": {}, "f:a": {}, "f:b": {} } },
};
const scale = { subresource: "scale" } as const;
const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "web" };
const cpu = {
  type: "Resource",
  resource: { name: "cpu", target: { type: "Utilization", averageUtilization: 50 } },
};
const twice = [{ name: "A", value: "1" }, { name: "A", value: "2" }];

const claim = { spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } } };
const podSpec = {
  restartPolicy: "Never",
  containers: [{
    ...web,
    resources: { requests: { cpu: "1" } },
    env: [{ name: "N", valueFrom: { fieldRef: { fieldPath: "metadata.name" } } }],
    readinessProbe: { httpGet: { port: 80 } },
    volumeMounts: [{ name: "v", mountPath: "/v" }],
  }],
  volumes: [{ name: "v", emptyDir: {} }],
};
const createdThenApplied = (kind: ApplyCase["kind"], body: Fields, ...more: Step[]): ApplyCase =>
  on(kind, create("ann", body), apply("bob", body), apply("bob", body, { force: true }), ...more);

export const FIXED_CASES: ApplyCase[] = [
  on(
    "ConfigMap",
    apply("", data("1")),
    apply("m".repeat(129), data("1")),
    create("a\tb", data("1")),
    merge("ann", data("1"), { force: true }),
    apply("ann", entries([entry])),
    apply("ann", entries([])),
    apply("ann", { metadata: { name: "other" } }),
    apply("ann", { metadata: { namespace: "other" } }),
    apply("ann", { metadata: { uid: "1" } }),
    apply("ann", { kind: "Secret" }),
    apply("ann", { apiVersion: "v2" }),
    apply("ann", { date: {} }),
    apply("ann", { data: { a: 1 } }),
    apply("ann", { data: { a: { b: ["c", true] } } }),
    apply("ann", { data: ["a"] }),
    apply("ann", { immutable: "yes" }),
    apply("ann", { metadata: { finalizers: ["a/b", "a/b"] } }),
    apply("ann", { metadata: { labels: { "a b": "c" } } }),
    apply("ann", { metadata: { name: "" } }),
    apply("ann", {}),
    apply("ann", { metadata: { name: "other" } }),
    apply("ann", { metadata: { resourceVersion: "1" } }),
    apply("ann", { metadata: { creationTimestamp: null, labels: null }, data: null }),
    apply("ann", { data: { a: null } }),
  ),
  on(
    "Deployment",
    apply("ann", { spec: { replicas: 1 } }, scale),
    apply("ann", deployment([web, web])),
    apply("ann", deployment([{ ...web, env: twice, ports: [{ containerPort: 80 }] }])),
    apply(
      "ann",
      deployment([{ ...web, ports: [{ containerPort: 80 }, { containerPort: 80, protocol: "TCP" }] }]),
    ),
    apply("ann", deployment([{ image: "nginx" }])),
    apply("ann", deployment([null])),
    apply("ann", deployment(["web"])),
    apply("ann", deployment(web)),
    apply("ann", deployment([{ ...web, imag: "x" }, { name: "b", imag: "x" }])),
    apply("ann", deployment([{ ...web, resources: { limits: { cpu: "lots" } } }])),
    apply("ann", deployment([web], { replicas: "2" })),
    apply("ann", deployment([web], { replicas: 1.5 })),
  ),
  on(
    "Deployment",
    create("ann", deployment([{ ...web, env: twice }])),
    apply("bob", deployment([{ ...web, env: [{ name: "B", value: "1" }] }])),
    apply("bob", deployment([{ ...web, env: [twice[0]] }])),
    apply("bob", deployment([{ ...web, env: [twice[0]] }]), { force: true }),
  ),
  on(
    "Deployment",
    apply("helm", { ...deployment([web], { replicas: 2 }), status: { replicas: 7 } }),
    update("kube-controller-manager", { spec: { replicas: 3 } }, scale),
    apply("helm", deployment([web], { replicas: 2 })),
    apply("helm", deployment()),
  ),
  on(
    "ConfigMap",
    create("kubectl-client-side-apply", {
      metadata: { annotations: { [LAST_APPLIED]: lastApplied } },
      ...data("1", { b: "1" }),
    }),
    merge("bob", { data: { b: "2" } }),
    apply("kubectl", data("3", { b: "3" })),
    apply("helm", data("3")),
    apply("kubectl", data("<3>")),
    apply("kubectl", { metadata: { annotations: { [LAST_APPLIED]: "{}" } }, ...data("4") }),
  ),
  on(
    "ConfigMap",
    create("helm", data("1", { b: "1" })),
    json("helm", [{ op: "replace", path: "/metadata/managedFields", value: [entry] }]),
    apply("helm", data("2")),
    merge("bob", entries([{ ...entry, operation: "Other" }])),
    merge("bob", entries([{}])),
    merge("bob", data("3")),
    apply("helm", data("4")),
    apply("helm", data("3")),
    update("bob", { ...entries([]), ...data("5") }),
  ),
  on(
    "ConfigMap",
    create("a", data("1")),
    ...[..."bcdefghijkl"].map((key) => merge(key, { data: { [key]: "" } })),
  ),
  on(
    "HorizontalPodAutoscaler",
    apply("ann", { spec: { scaleTargetRef, maxReplicas: 3, metrics: [cpu] } }),
    apply("bob", { spec: { targetCPUUtilizationPercentage: 60 } }, { apiVersion: "autoscaling/v1" }),
    merge("bob", { spec: { targetCPUUtilizationPercentage: 60 } }, { apiVersion: "autoscaling/v1" }),
    apply("ann", { spec: { scaleTargetRef, maxReplicas: 3, metrics: [cpu] } }),
  ),
  on(
    "Widget",
    apply("ann", { spec: { colour: "red" } }),
    apply("ann", { spec: { parts: [{ count: 1 }] } }),
    apply("ann", { spec: { tags: ["a", "a"] } }),
    apply("ann", { spec: { size: 1, free: { a: null } } }),
    apply("ann", { spec: { size: null } }),
  ),
  on("ConfigMap", apply("ann", { metadata: { resourceVersion: "1" }, ...data("1") })),
  createdThenApplied(
    "Secret",
    { stringData: { a: "1" } },
    apply("bob", { stringData: { a: "2" } }),
    apply("bob", {}),
  ),
  createdThenApplied("PersistentVolumeClaim", claim),
  createdThenApplied("PodDisruptionBudget", { spec: { minAvailable: 1, selector: {} } }),
  createdThenApplied(
    "Role",
    { rules: [{ apiGroups: [""], resources: ["pods"], verbs: ["get"] }] },
    apply("cy", { rules: [] }),
  ),
  createdThenApplied("CronJob", {
    spec: { schedule: "@daily", jobTemplate: { spec: { template: { spec: podSpec } } } },
  }),
  createdThenApplied(
    "StatefulSet",
    deployment([web], { volumeClaimTemplates: [{ metadata: { name: "v" }, ...claim }] }),
  ),
  createdThenApplied(
    "Pod",
    { spec: { ...podSpec, schedulerName: "none" } },
    apply("cy", { metadata: { labels: { a: "1" } }, spec: { hostname: "x" }, status: { message: "m" } }, {
      subresource: "status",
    }),
    apply("cy", { spec: { containers: [{ name: "web", resources: { requests: { cpu: "2" } } }] } }, {
      subresource: "resize",
    }),
    apply("cy", { spec: { containers: [{ name: "web", resources: { requests: { cpu: "2" } } }] } }, {
      subresource: "resize",
      force: true,
    }),
  ),
];

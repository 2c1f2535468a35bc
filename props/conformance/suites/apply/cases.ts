/** Writes by several managers to one object, and what is compared of each answer. */
import { type Fields, goJson } from "../../../../lib/base/records.ts";

export const KINDS = {
  ConfigMap: { apiVersion: "v1", plural: "configmaps" },
  Deployment: { apiVersion: "apps/v1", plural: "deployments" },
  HorizontalPodAutoscaler: { apiVersion: "autoscaling/v2", plural: "horizontalpodautoscalers" },
  CronJob: { apiVersion: "batch/v1", plural: "cronjobs" },
  PersistentVolumeClaim: { apiVersion: "v1", plural: "persistentvolumeclaims" },
  Pod: { apiVersion: "v1", plural: "pods" },
  PodDisruptionBudget: { apiVersion: "policy/v1", plural: "poddisruptionbudgets" },
  Role: { apiVersion: "rbac.authorization.k8s.io/v1", plural: "roles" },
  Secret: { apiVersion: "v1", plural: "secrets" },
  StatefulSet: { apiVersion: "apps/v1", plural: "statefulsets" },
  Service: { apiVersion: "v1", plural: "services" },
  Widget: { apiVersion: "example.com/v1", plural: "widgets" },
};

export interface Step {
  how: "apply" | "create" | "update" | "merge" | "strategic" | "json";
  manager?: string;
  /** Gets its apiVersion, kind and name when it is sent. */
  body: Fields | Fields[];
  apiVersion?: string;
  subresource?: "status" | "scale" | "resize";
  force?: boolean;
  dryRun?: boolean;
}

export interface ApplyCase {
  kind: keyof typeof KINDS;
  steps: Step[];
}

/** A refusal, or the stored object after the write (for a dry run, the answer) and whether it changed. */
export type Outcome = { refused: string } | { object: Fields; isNewVersion: boolean };

/** Stands for the name that the object has on the real side. */
export const NAME = "subject";

const [text, integer] = [{ type: "string" }, { type: "integer" }];
const struct = (properties: Fields, more?: Fields): Fields => ({ type: "object", properties, ...more });
const keyed = (items: Fields, ...keys: string[]): Fields => ({
  type: "array",
  items: { ...items, required: keys },
  "x-kubernetes-list-type": "map",
  "x-kubernetes-list-map-keys": keys,
});

export const WIDGET_DEFINITION = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "widgets.example.com" },
  spec: {
    group: "example.com",
    scope: "Namespaced",
    names: { kind: "Widget", plural: "widgets" },
    versions: [{
      name: "v1",
      served: true,
      storage: true,
      subresources: {
        status: {},
        scale: { specReplicasPath: ".spec.size", statusReplicasPath: ".status.size" },
      },
      schema: {
        openAPIV3Schema: struct({
          spec: struct({
            size: integer,
            parts: keyed(struct({ name: text, count: integer, note: text }), "name"),
            tags: { type: "array", items: text, "x-kubernetes-list-type": "set" },
            order: { type: "array", items: text },
            corner: struct({ x: integer, y: integer }, { "x-kubernetes-map-type": "atomic" }),
            box: struct({ x: integer, y: integer }),
            notes: { type: "object", additionalProperties: text },
            free: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
          }),
          status: struct({ size: integer, phase: text }),
        }),
      },
    }],
  },
};

export const apiVersionOf = ({ kind }: ApplyCase, step?: Step): string =>
  step?.apiVersion ?? KINDS[kind].apiVersion;

/** A custom resource can be replaced only by one who names its `resourceVersion`. */
export function bodyFor(item: ApplyCase, step: Step, name: string, resourceVersion?: string): unknown {
  if (Array.isArray(step.body) || step.how === "merge" || step.how === "strategic") return step.body;
  const type = step.subresource === "scale"
    ? { apiVersion: "autoscaling/v1", kind: "Scale" }
    : { apiVersion: apiVersionOf(item, step), kind: item.kind };
  const metadata = { name, ...step.how === "update" && { resourceVersion }, ...step.body.metadata as Fields };
  return { ...type, ...step.body, metadata };
}

export function pathFor(item: ApplyCase, name: string, step?: Step): string {
  const apiVersion = apiVersionOf(item, step);
  const all = `/${apiVersion === "v1" ? "api" : "apis"}/${apiVersion}/namespaces/default/${
    KINDS[item.kind].plural
  }`;
  if (!step) return `${all}/${name}`;
  const query = new URLSearchParams({
    ...step.manager && { fieldManager: step.manager },
    ...step.force !== undefined && { force: String(step.force) },
    ...step.dryRun && { dryRun: "All" },
  });
  return `${[all, step.how !== "create" && name, step.subresource].filter(Boolean).join("/")}?${query}`;
}

const UNSTABLE = ["uid", "resourceVersion", "creationTimestamp", "clusterIP", "clusterIPs"];

/** Without what no two clusters share. Entries are ordered by time, so they are sorted afresh. */
export function comparable(object: unknown): Fields {
  return JSON.parse(JSON.stringify(object), (key, value) => {
    if (key === "managedFields") return (value as Fields[]).sort((a, b) => goJson(a) < goJson(b) ? -1 : 1);
    return UNSTABLE.includes(key) ? undefined : key === "time" ? true : value;
  });
}

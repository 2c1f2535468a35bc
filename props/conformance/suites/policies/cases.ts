/** A policy, its binding and parameters, and some writes, all in a namespace of their own. */
import type {
  KubeObject,
  ValidatingAdmissionPolicy,
  ValidatingAdmissionPolicyBinding,
} from "../../../../lib/api/types.ts";

export interface PolicyCase {
  policy: ValidatingAdmissionPolicy["spec"];
  binding: ValidatingAdmissionPolicyBinding["spec"];
  /** The data of a ConfigMap named `limits`. */
  params?: Record<string, string>;
  apps: App[];
}

/** A pod, or with `replicas` a Deployment. It is created, and then edited in each of these ways. */
export interface App {
  replicas?: number;
  labels?: Record<string, string>;
  container?: object;
  pod?: object;
  edits?: ("label" | "scale" | "status" | "evict" | "delete")[];
}

export interface Write {
  verb: "create" | "patch" | "delete";
  object: KubeObject;
  subresource?: "scale" | "status" | "eviction";
  body?: object;
}

/** One for each write. It is empty if the write went through in silence. */
export type Answer = { refused?: string; warnings?: string[] }[];

/** Stands for the name of the namespace, the policy and the binding in answers. */
export const OWN_NAME = "team";

export function policyPair(name: string, policy: object, binding: object): KubeObject[] {
  const common = { apiVersion: "admissionregistration.k8s.io/v1", metadata: { name } };
  return [
    { ...common, kind: "ValidatingAdmissionPolicy", spec: policy },
    { ...common, kind: "ValidatingAdmissionPolicyBinding", spec: { policyName: name, ...binding } },
  ];
}

const creation = (object: KubeObject): Write => ({ verb: "create", object });

export function setUpOf({ policy, binding, params }: PolicyCase, name: string): Write[] {
  const own = { matchLabels: { "kubernetes.io/metadata.name": name } };
  const { matchConstraints } = policy;
  const limits = { metadata: { name: "limits", namespace: name, labels: { role: "limits" } }, data: params };
  return [
    { apiVersion: "v1", kind: "Namespace", metadata: { name, labels: { stage: "prod" } } },
    ...params ? [{ apiVersion: "v1", kind: "ConfigMap", ...limits }] : [],
    ...policyPair(
      name,
      { ...policy, matchConstraints: matchConstraints && { ...matchConstraints, namespaceSelector: own } },
      binding,
    ),
  ].map(creation);
}

export function writesOf({ apps }: PolicyCase, namespace: string): Write[] {
  return apps.flatMap(({ replicas, labels, container, pod, edits = [] }, index) => {
    const metadata = { name: `app${index}`, namespace, labels };
    const containers = [{ name: "main", image: "nginx:1.27", ...container }];
    const spec = { containers, ...pod };
    const selected = { app: metadata.name };
    const template = { metadata: { labels: selected }, spec };
    // A paused Deployment gets no ReplicaSet, so no controller writes what a case looks at.
    const object: KubeObject = replicas === undefined ? { apiVersion: "v1", kind: "Pod", metadata, spec } : {
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata,
      spec: { replicas, paused: true, selector: { matchLabels: selected }, template },
    };
    const eviction = {
      apiVersion: "policy/v1",
      kind: "Eviction",
      metadata: { name: metadata.name, namespace },
    };
    const EDITS = {
      label: { verb: "patch", body: { metadata: { labels: { tier: "db" } } } },
      scale: { verb: "patch", subresource: "scale", body: { spec: { replicas: 4 } } },
      status: { verb: "patch", subresource: "status", body: { status: { message: "seen" } } },
      evict: { verb: "create", subresource: "eviction", body: eviction },
      delete: { verb: "delete" },
    } as const;
    return [creation(object), ...edits.map((edit) => ({ object, ...EDITS[edit] }))];
  });
}

export function scriptOf(item: PolicyCase): string {
  const command = ({ verb, object, subresource, body }: Write): string => {
    const { kind, metadata: { name } } = object;
    if (verb === "delete") return `kubectl delete -n ${OWN_NAME} ${kind} ${name}\n`;
    if (subresource === "eviction") return `# An Eviction of ${name}, as kubectl drain sends it\n`;
    if (verb === "create") return `kubectl create -f - <<'EOF'\n${JSON.stringify(object)}\nEOF\n`;
    const part = subresource ? ` --subresource=${subresource}` : "";
    return `kubectl patch -n ${OWN_NAME} ${kind} ${name}${part} --type=merge -p '${JSON.stringify(body)}'\n`;
  };
  return [setUpOf, writesOf].map((part) => part(item, OWN_NAME).map(command).join("")).join("sleep 3\n");
}

/** One namespace's LimitRange and quotas, and a series of writes to it. */
import type { KubeObject, LimitRangeItem, ResourceQuota } from "../../../../lib/api/types.ts";

export interface AdmissionCase {
  limits?: LimitRangeItem[];
  quotas: ResourceQuota["spec"][];
  steps: Step[];
}

/** An object is named after the step that creates it. */
export type Step = { kind: string; spec?: object } | Edit;

/** `target` picks among the steps before. An edit that does not suit its target does nothing. */
export interface Edit {
  edit: "delete" | "finish" | "deadline" | "balance";
  target: number;
}

export type Action =
  | { verb: "create"; object: KubeObject }
  | { verb: "delete"; object: KubeObject }
  | { verb: "patch"; object: KubeObject; part: "spec" | "status"; fields: object };

const PATCHES = {
  finish: { kind: "Pod", part: "status", fields: { phase: "Succeeded" } },
  deadline: { kind: "Pod", part: "spec", fields: { activeDeadlineSeconds: 5000 } },
  balance: { kind: "Service", part: "spec", fields: { type: "LoadBalancer" } },
} as const;

export const CLUSTER_FIXTURES: object[] = [
  { apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata: { name: "high" }, value: 100 },
  { apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata: { name: "low" }, value: 1 },
  {
    apiVersion: "node.k8s.io/v1",
    kind: "RuntimeClass",
    metadata: { name: "heavy" },
    handler: "heavy",
    overhead: { podFixed: { cpu: "250m", memory: "120Mi" } },
  },
];

function objectOf(kind: string, namespace: string, name: string, spec?: object): KubeObject {
  return { apiVersion: "v1", kind, metadata: { name, namespace }, spec };
}

export function policiesOf({ limits, quotas }: AdmissionCase, namespace: string): KubeObject[] {
  return [
    { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } },
    ...limits ? [objectOf("LimitRange", namespace, "limits", { limits })] : [],
    ...quotas.map((spec, index) => objectOf("ResourceQuota", namespace, `quota${index}`, spec)),
  ];
}

export function actionsOf({ steps }: AdmissionCase, namespace: string): Action[] {
  const objects: KubeObject[] = [];
  return steps.flatMap((step, index): Action[] => {
    if ("kind" in step) {
      const object = objectOf(step.kind, namespace, `step${index}`, step.spec);
      objects.push(object);
      return [{ verb: "create", object }];
    }
    const patch = step.edit === "delete" ? undefined : PATCHES[step.edit];
    const suitable = objects.filter(({ kind }) => !patch || kind === patch.kind);
    if (suitable.length === 0) return [];
    const object = suitable[step.target % suitable.length];
    return [
      patch ? { verb: "patch", object, part: patch.part, fields: patch.fields } : { verb: "delete", object },
    ];
  });
}

export function scriptOf(item: AdmissionCase): string {
  const create = (object: object): string => `kubectl create -f - <<'EOF'\n${JSON.stringify(object)}\nEOF\n`;
  const command = (action: Action): string => {
    if (action.verb === "create") return create(action.object);
    const target = `-n team ${action.object.kind} ${action.object.metadata.name}`;
    if (action.verb === "delete") return `kubectl delete ${target}\nsleep 1\n`;
    const flags = action.part === "status" ? "--subresource=status --type=merge" : "--type=merge";
    return `kubectl patch ${target} ${flags} -p '${
      JSON.stringify({ [action.part]: action.fields })
    }'\nsleep 1\n`;
  };
  return [...CLUSTER_FIXTURES, ...policiesOf(item, "team")].map(create).join("") + "sleep 2\n" +
    actionsOf(item, "team").map(command).join("") + "kubectl describe quota -n team\n";
}

/** Small manifests for tests. A workload's pods have the label `app=NAME`. */
import { type Manifests, readDocuments } from "../manifest/documents.ts";

export function manifestsOf(objects: object[]): Manifests {
  return readDocuments(objects.map((object) => JSON.stringify(object)).join("\n---\n"));
}

function podSpec(cpu: string, more: object): object {
  return { containers: [{ name: "app", image: "app", resources: { requests: { cpu } } }], ...more };
}

export function pod(name: string, cpu: string, spec: object = {}): object {
  return { apiVersion: "v1", kind: "Pod", metadata: { name }, spec: podSpec(cpu, spec) };
}

export function deployment(name: string, replicas: number, cpu: string, spec: object = {}): object {
  const labels = { app: name };
  const template = { metadata: { labels }, spec: podSpec(cpu, spec) };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name },
    spec: { replicas, selector: { matchLabels: labels }, template },
  };
}

export function statefulSet(name: string, replicas: number, cpu: string): object {
  return { ...deployment(name, replicas, cpu), kind: "StatefulSet" };
}

export function budget(name: string, minAvailable: number): object {
  const spec = { minAvailable, selector: { matchLabels: { app: name } } };
  return { apiVersion: "policy/v1", kind: "PodDisruptionBudget", metadata: { name }, spec };
}

export function quota(hard: Record<string, string>): object {
  return { apiVersion: "v1", kind: "ResourceQuota", metadata: { name: "team" }, spec: { hard } };
}

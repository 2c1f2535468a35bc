/** Small manifests for tests. A workload's pods have the label `app=NAME`. */
import { kindById } from "../api/schema/kinds.ts";
import type { KubeObject } from "../api/types.ts";
import { type Manifests, readDocuments } from "./documents.ts";

/** One file of these objects. A string stands as it is. */
export function fileOf(objects: unknown[]): string {
  return objects.map((each) => typeof each === "string" ? each : JSON.stringify(each)).join("\n---\n");
}

export function manifestsOf(objects: unknown[]): Manifests {
  return readDocuments(fileOf(objects));
}

/** An object of a built-in kind, in its preferred version. */
export function manifest<S>(kind: string, name: string, spec: S, metadata = {}): KubeObject & { spec: S } {
  return { apiVersion: kindById(kind).apiVersion, kind, metadata: { name, ...metadata }, spec };
}

export function podSpec(cpu: string, more = {}): object {
  return { containers: [{ name: "app", image: "app", resources: { requests: { cpu } } }], ...more };
}

export function pod(name: string, cpu: string, spec = {}, metadata = {}): KubeObject {
  return manifest("Pod", name, podSpec(cpu, spec), metadata);
}

export function workload(kind: string, name: string, ofPod: object, spec = {}, metadata = {}): KubeObject {
  const labels = { app: name };
  const template = { metadata: { labels }, spec: ofPod };
  return manifest(kind, name, { selector: { matchLabels: labels }, template, ...spec }, metadata);
}

export function deployment(name: string, replicas: number, cpu: string, spec = {}): KubeObject {
  return workload("Deployment", name, podSpec(cpu, spec), { replicas });
}

export function statefulSet(name: string, replicas: number, cpu: string): KubeObject {
  return workload("StatefulSet", name, podSpec(cpu), { replicas });
}

export function budget(name: string, minAvailable: number): KubeObject {
  return manifest("PodDisruptionBudget", name, { minAvailable, selector: { matchLabels: { app: name } } });
}

export function quota(hard: object): KubeObject {
  return manifest("ResourceQuota", "team", { hard });
}

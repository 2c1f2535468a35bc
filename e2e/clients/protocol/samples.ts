/** What the cases send. No controller acts on these pods, since no scheduler has that name. */
import type { Body, Sending } from "./session.ts";

export function configMap(name: string, data: object = { a: "1" }, metadata: object = {}): { body: object } {
  return { body: { apiVersion: "v1", kind: "ConfigMap", metadata: { name, ...metadata }, data } };
}

export const CONTAINER = { name: "app", image: "app:1" };

export function pod(name: string, spec: object = {}, metadata: object = {}): { body: object } {
  const whole = { schedulerName: "none", containers: [CONTAINER], ...spec };
  return { body: { apiVersion: "v1", kind: "Pod", metadata: { name, ...metadata }, spec: whole } };
}

export function deployment(name: string, containers: object[] = [CONTAINER]): { body: object } {
  const labels = { app: name };
  const template = { metadata: { labels }, spec: { schedulerName: "none", containers } };
  const spec = { replicas: 0, selector: { matchLabels: labels }, template };
  return { body: { apiVersion: "apps/v1", kind: "Deployment", metadata: { name }, spec } };
}

export const typed = (type: string, body: unknown): Sending => ({ body, headers: { "content-type": type } });
export const accepting = (accept: string): Sending => ({ headers: { accept } });

export const mergePatch = (body: unknown): Sending => typed("application/merge-patch+json", body);
export const jsonPatch = (body: unknown): Sending => typed("application/json-patch+json", body);
export const strategicPatch = (body: unknown): Sending =>
  typed("application/strategic-merge-patch+json", body);
export const applyPatch = ({ body }: Sending): Sending => typed("application/apply-patch+yaml", body);

export const namesIn = ({ items }: Body): string[] => items.map(({ metadata }) => metadata.name);

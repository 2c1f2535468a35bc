/** The rule behind a refusal or a wait, as data. */
import type { KubeObject, PodSpec } from "./types.ts";

/** An object, or one of its fields. */
export interface Citation {
  /** Such as ResourceQuota. */
  kind: string;
  /** Left out for an object of the whole cluster. */
  namespace?: string;
  /** Its `metadata.name`. */
  name: string;
  /** As the API server prints it: `spec.hard[requests.cpu]`. */
  path?: string;
}

/** Why something is refused or must wait, and what says so. */
export interface Rule {
  /** Names the kind of rule, for code that acts on it: `quota.exceeded`. */
  id: string;
  /** The rule in full sentences. It adds to Kubernetes' message, which is shown too. */
  text: string;
  /** The objects that impose it. */
  by?: Citation[];
  /** The fields of the refused or waiting object that it bears on: `spec.priorityClassName`. */
  fields?: string[];
}

export function cite({ kind, metadata: { namespace, name } }: KubeObject, path?: string): Citation {
  return { kind, ...namespace && { namespace }, name, ...path && { path } };
}

/** `spec.containers[0]` or `spec.initContainers[1]`, for a rule's `fields`. */
export function containerPath({ containers, initContainers = [] }: PodSpec, name: string): string {
  const index = containers.findIndex((each) => each.name === name);
  return index >= 0
    ? `spec.containers[${index}]`
    : `spec.initContainers[${initContainers.findIndex((each) => each.name === name)}]`;
}

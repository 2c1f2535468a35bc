/** A script that both sides run, and what each side saw. */
import type { KubeObject } from "../../../lib/api/types.ts";
import { hashText } from "../../../lib/base/hash.ts";
import { startingObjects } from "../../../lib/cluster/bootstrap.ts";
import { isNodeChoice } from "../../../lib/cluster/node_sets.ts";
import { parseManifests } from "../../../lib/manifest/documents.ts";

export interface Script {
  name: string;
  /** The first step that is no file must start a cluster. */
  steps: Step[];
}

export type Step =
  /** Starts a fresh cluster and shell; files stay. `nodes` is "lab", "none", a shape or a file's name, as `scheduler` is. */
  | { type: "cluster"; nodes: string; seed?: number; metrics?: "none"; scheduler?: string }
  | { type: "file"; name: string; text: string }
  | { type: "command"; text: string };

export type ClusterStep = Extract<Step, { type: "cluster" }>;

/** One side's run of a script. */
export interface Transcript {
  /** One for each command. */
  results: Result[];
  /** What stands for each generated name in a comparison. */
  aliases: Record<string, string>;
}

export interface Result {
  /** Both streams together. */
  output: string;
  code: number;
  /** The pods that were given a node before the next command, in order. */
  bindings?: Binding[];
}

export interface Binding {
  /** The namespace and the alias of the name, which the replicas of one template share. */
  pod: string;
  node: string;
}

export function commandsOf({ steps }: Script): string[] {
  return steps.flatMap((step) => step.type === "command" ? [step.text] : []);
}

/** What a cluster step adds to an empty control plane. */
export function objectsOf(nodes: string, read: (file: string) => string): KubeObject[] {
  const isNamed = isNodeChoice(nodes);
  return startingObjects(isNamed ? nodes : parseManifests(read(nodes)));
}

/** Changes with anything that the real side is given, which the seed is not. */
export function fingerprint({ steps }: Script): string {
  const text = JSON.stringify(steps, (key, value) => key === "seed" ? undefined : value);
  return `${text.length}-${(hashText(text, 0) >>> 0).toString(16)}`;
}

/** What can be asked about a cluster's future, and the shape of an answer. */
import { parseSelector } from "../../api/matching/selector_syntax.ts";
import { matchesSelector } from "../../api/matching/selectors.ts";
import type { Node } from "../../api/types.ts";
import { ZONE_LABEL } from "../../api/well_known.ts";
import { InputError } from "../../base/errors.ts";
import { own } from "../../base/records.ts";
import { closest, compareNumbered } from "../../base/text.ts";
import type { World } from "../../world/world.ts";
import type { Named, NodeCount } from "../survey.ts";
import type { PodExplanation } from "../why/pod.ts";

/** `type` is the flag's name. `nodes` is a node's name, several joined by commas, or a label selector. */
export type Question =
  | { type: "drain" | "fail"; nodes: string }
  | { type: "drain-each" | "rollout" | "hpa-max"; nodes?: undefined };

export interface Answer {
  question: Question;
  verdict: "ok" | "blocked";
  /** The seed that this answer came from. */
  seed: number;
  /** The nodes that were drained or failed. */
  nodes: string[];
  /** Virtual time until the last new pod was Ready. */
  seconds: number;
  /** The workloads that the change touched. */
  workloads: Impact[];
  /** Any of these makes the verdict "blocked". */
  stuck: Obstacle[];
  /** Pods that went, and that no controller brings back. */
  lost: Named[];
  warnings: Remark[];
}

/** What one workload went through. */
export interface Impact extends Named {
  wanted: number;
  ready: { before: number; least: number; after: number };
  /** How many of its pods left each node, and how many arrived on each. */
  left: NodeCount[];
  arrived: NodeCount[];
}

export interface Remark extends Named {
  message: string;
}

export interface Obstacle extends Remark {
  type: "budget" | "drain" | "rollout" | "pod" | "refusal" | "stranded" | "short";
  pods: string[];
  /** For pods that do not run, or the replacement that a budget waits for. It asks every node, so call it only for what is shown. */
  explain?(): PodExplanation;
}

/** The question as it is typed. */
export function flagOf({ type, nodes }: Question): string {
  return nodes === undefined ? `--${type}` : `--${type} ${nodes}`;
}

/** The nodes that a question is about, sorted by name. Throws when it names none that exists. */
export function nodesOf(world: World, question: Question): string[] {
  const all = world.store.list("Node");
  const namesOf = (nodes: Node[]): string[] =>
    nodes.map(({ metadata }) => metadata.name).sort(compareNumbered);
  if (question.nodes === undefined) return question.type === "drain-each" ? namesOf(all) : [];
  if (question.nodes.trim() === "") {
    throw new InputError(`--${question.type} needs a node or a label selector`);
  }

  const words = question.nodes.split(",").map((word) => word.trim().replace(/^nodes?\//, ""));
  const named = all.filter(({ metadata }) => words.includes(metadata.name));
  const unknown = words.find((word) => !world.store.get("Node", "", word));
  if (unknown === undefined) return namesOf(named);
  const selector = parseSelector(question.nodes);
  const selected = all.filter(({ metadata }) => matchesSelector(selector, metadata.labels));
  if (selected.length > 0) return namesOf(selected);

  const key = /^\s*([^\s=!,]+)\s*(=|\sin\b)/.exec(question.nodes)?.[1];
  const cause = key !== undefined
    ? `no node matches; ${labelHint(all, key)}`
    : `there is no node "${unknown}"; ${nameHint(namesOf(all), unknown)}`;
  throw new InputError(`${flagOf(question)}: ${cause}`);
}

function nameHint(names: string[], unknown: string): string {
  const guess = closest(unknown, names);
  if (guess) return `did you mean ${guess}?`;
  return names.length === 0 ? "the cluster has none" : `the nodes are ${firstFew(names)}`;
}

function labelHint(nodes: Node[], key: string): string {
  const values = new Set(nodes.flatMap(({ metadata }) => own(metadata.labels, key) ?? []));
  if (values.size > 0) return `the values of ${key} are ${firstFew([...values].sort())}`;
  return `none has the label ${key}${key === ZONE_LABEL ? ", which --zones 3 would give them" : ""}`;
}

const MOST_HINTED = 6;

function firstFew(items: string[]): string {
  return [...items.slice(0, MOST_HINTED), ...items.length > MOST_HINTED ? ["..."] : []].join(", ");
}

/** What can be asked about a cluster's future, and the shape of an answer. */
import { parseSelector } from "../../api/matching/selector_syntax.ts";
import { matchesSelector } from "../../api/matching/selectors.ts";
import type { Node } from "../../api/types.ts";
import { ZONE_LABEL } from "../../api/well_known.ts";
import { InputError } from "../../base/errors.ts";
import { own } from "../../base/records.ts";
import { closest, compareNumbered } from "../../base/text.ts";
import type { World } from "../../world/world.ts";
import type { Step } from "../remedies/change.ts";
import type { Named, NodeCount } from "../survey.ts";
import type { PodExplanation } from "../why/pod.ts";
import type { Threshold } from "./threshold.ts";

/** `type` is the flag's name. `nodes` is a node's name, several joined by commas, or a label selector. */
export type Question =
  & (
    | { type: "drain" | "fail"; nodes: string }
    | {
      type: "drain-each" | "fail-each" | "fail-each-zone" | "rollout" | "rollout-all" | "hpa-max";
      nodes?: undefined;
    }
  )
  & {
    /** The zone or node whose turn it is, under `--fail-each-zone` or `--fail-each`. */
    target?: string;
    minReady?: Threshold[];
  };

const TROUBLES = {
  "drain": "drain",
  "drain-each": "drain",
  "fail": "failure",
  "fail-each": "failure",
  "fail-each-zone": "failure",
  "rollout": "rollout",
  "rollout-all": "rollout",
  "hpa-max": "growth",
} as const;

/** What the question puts the pods through. */
export function troubleOf({ type }: Question): typeof TROUBLES[Question["type"]] {
  return TROUBLES[type];
}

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
  /** For `--rollout-all`. */
  surge?: Surge;
}

/** The room that pods hold on all nodes together, in millicores, bytes or pods. */
export interface Peak {
  before: number;
  peak: number;
  allocatable: number;
}

/** A workload whose new pods could not start at once. Those that a quota refused have no names. */
export interface Wait extends Named {
  for: "room" | "quota";
  pods: string[];
  reason: string;
  /** Its rollout never finished. */
  deadlocked: boolean;
}

export interface Surge {
  cpu: Peak;
  memory: Peak;
  pods: Peak;
  waits: Wait[];
}

/** A workload's worst moment. Times are seconds from the start of the change. */
export interface LowPoint {
  needed: number;
  ready: number;
  seconds: number;
  /** When it next had the pods that it needs, if ever. */
  recoveredAt: number | null;
  /** Where the missing pods had run. */
  nodes: string[];
}

/** What one workload went through. */
export interface Impact extends Named {
  wanted: number;
  ready: { before: number; least: number; after: number };
  /** Seconds from the start until it first had the `least`. */
  leastAt: number;
  /** How many Ready pods `--min-ready` asks of it. */
  minReady?: number;
  /** How many of its pods left each node, and how many arrived on each. */
  left: NodeCount[];
  arrived: NodeCount[];
}

export interface Remark extends Named {
  message: string;
}

export interface Obstacle extends Remark {
  type: "budget" | "drain" | "rollout" | "pod" | "refusal" | "stranded" | "short" | "min-ready" | "zone";
  pods: string[];
  /** For "min-ready". */
  low?: LowPoint;
  /** Changes that were seen to keep the threshold. It asks every question again, so call it only for what is shown. */
  remedy?(): Step[] | undefined;
  /** For pods that do not run, or the replacement that a budget waits for. It asks every node, so call it only for what is shown. */
  explain?(): PodExplanation;
}

export function zoneOf({ metadata }: Node): string | undefined {
  return metadata.labels?.[ZONE_LABEL] || undefined;
}

/** The question as it is typed, with its `target`. Two checks' answers to one question have the same. */
export function flagOf({ type, nodes, target }: Question): string {
  if (target !== undefined) return `--${type} (${target})`;
  return nodes === undefined ? `--${type}` : `--${type} ${nodes}`;
}

/** The nodes that a question is about, sorted by name. Throws when it names none that exists. */
export function nodesOf(world: World, question: Question): string[] {
  const all = world.store.list("Node");
  const namesOf = (nodes: Node[]): string[] =>
    nodes.map(({ metadata }) => metadata.name).sort(compareNumbered);
  if (question.type === "fail-each") return [question.target!];
  if (question.type === "fail-each-zone") {
    return namesOf(all.filter((node) => zoneOf(node) === question.target));
  }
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

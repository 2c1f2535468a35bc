/** What a scheduler plugin is. Each implements only the stages that it needs. */
import type { Change, LabelSelector, NodeSelectorTerm, Pod, PodSpec, ResourceClaim } from "../api/types.ts";
import type { Rejection } from "./decision.ts";
import type { Crowd, Loads } from "./loads.ts";
import type { NodeInfo } from "./node_info.ts";
import type { Snapshot } from "./snapshot.ts";
import type { Census, Cohort, Tally } from "./tally.ts";

/**
 * Each file of plugins/ has a function that makes one from its arguments, and profile.ts lists them.
 * A stage is set up once for a pod, and gives undefined when it has nothing to say about that pod.
 */
export interface Plugin {
  /** Keeps the pod out of the queue, so that it gets neither an event nor a condition. */
  preEnqueue?(context: Context): Failure | undefined;
  /** Looks at the pod alone, and may refuse it or name the only nodes worth trying. */
  preFilter?(context: Context): PreFilterResult | undefined;
  filter?(context: Context): Filter | undefined;
  /** Drops from a crowd the nodes that fail the filter, going by their loads alone. */
  sift?(pod: Pod, crowd: Crowd): void;
  /** Set when Kubernetes reports all that the filter finds wrong with a node, and not only the first. */
  reportsAll?: true;
  /** Set when the filter can give a failure that is an error. */
  mayFail?: true;
  /** Has its say when no node is left, if it had a filter for the pod. Preemption comes next. */
  postFilter?(
    context: Context,
    reasonOn: (node: NodeInfo) => string,
  ): { message: string; deallocate?: ResourceClaim };
  /** Why the pod's preferences cannot be read, in Kubernetes' words. */
  preScore?(pod: Pod): string | undefined;
  score?(context: Context): Scorer | undefined;
  /** Which of the pods that this plugin rejected are worth another try after `change`. */
  retry?(change: Change): ((pod: Pod) => boolean) | undefined;
  /** For a plugin whose `retry` heeds other pods by their labels: one that comes or goes must match one of these. */
  awaits?(pod: Pod): (LabelSelector | undefined)[];
  /** Or else it goes, and one of the two matches one of these of the other. */
  shuns?(pod: Pod): (LabelSelector | undefined)[];
  /** For a plugin that reads only the Node object and this part of the pod: its answers can be kept. */
  dependsOn?(spec: PodSpec): unknown;
  /** For such a plugin, if it reads of a node only which requirements of these terms it meets. */
  asks?(spec: PodSpec): NodeSelectorTerm[];
}

export interface EnabledPlugin extends Plugin {
  name: string;
  weight: number;
  /** Its name and arguments, under which its answers are kept. */
  identity: string;
  /** Why its score fails, in a profile that leaves out its preScore. */
  scoreError?(pod: Pod): string | undefined;
}

export interface Context {
  pod: Pod;
  snapshot: Snapshot;
  /**
   * Counts pods by topology domain, and keeps the counts current as pods come and go. A stage that
   * takes a tally must learn all that it knows of a node from its tallies; any other, from that node alone.
   */
  tally(census: Census): Tally;
}

type PreFilterResult = { refusal: Failure } | { only: Set<string>; otherwise: Failure };

/** Gives what is wrong with a node, or undefined when nothing is. */
export interface Filter {
  (node: NodeInfo): Failure[] | undefined;
  /** For a filter of volumes: all that it takes from the pod's claims. Pods that wish alike share its verdicts. */
  wish?: string;
  /** For a filter that may fail: true if it is known to give no error for the node with this index. */
  cannotFail?(index: number): boolean;
  /** Quicker than the filter: 0 where it passes, and elsewhere a small number that only like failures share. */
  gist?(index: number, loads: Loads): number;
}

export interface Failure {
  /** Kubernetes' wording. */
  reason: string;
  /** Whether evicting pods could put it right. */
  evictionMayHelp: boolean;
  /** Set when it ends the attempt, whatever the other nodes say. */
  isError?: true;
  /** Called only when someone asks why. */
  explain(): Pick<Rejection, "detail" | "facts" | "rule">;
}

export const MAX_SCORE = 100;

/** The score of a node that takes no part in the comparison. It ends as 0. */
export const UNSCORED = NaN;

export interface Scorer {
  /** Sees the feasible nodes before any is scored. */
  survey?(feasible: readonly Cohort[]): void;
  score(node: NodeInfo): number;
  /** Adds to the totals of a whole crowd, for a score that follows from the loads. */
  addTo?(crowd: Crowd, weight: number): void;
  /**
   * Brings a score into 0 to 100, given the lowest and the highest. Without it, scores are there already.
   * Only for a stage that takes a tally, or whose plugin has `dependsOn`.
   */
  normalize?(score: number, lowest: number, highest: number): number;
}

/** The highest score becomes 100, and the others keep their proportion to it. */
export function shareOfHighest(score: number, _lowest: number, highest: number): number {
  return highest === 0 ? 0 : Math.floor(MAX_SCORE * score / highest);
}

/** Adds to a list of failures that is not made until there is one, since most nodes have none. */
export function also(failures: Failure[] | undefined, failure: Failure): Failure[] {
  // Not a literal: once V8 has seen a literal's first lists survive, it puts all later ones in the old heap.
  return failures ? failures.concat(failure) : listOf(failure);
}

function listOf(...failures: Failure[]): Failure[] {
  return failures;
}

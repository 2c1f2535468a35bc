/** The wording that the map has in the terminal and in SVG alike. */
import type { ClusterMap, Gauge, MapNode, MapPod, MapZone, Queue } from "../../advice/cluster_map.ts";
import { formatAmount } from "../../api/resources.ts";
import type { QosClass } from "../../api/types.ts";
import { groupBy } from "../../base/records.ts";
import { compareText, escapeControls, withCommas } from "../../base/text.ts";

export const RESOURCES = ["cpu", "memory"] as const;

/** One mark on the map: a pod, or `count` pods that look like it. */
export interface Mark {
  pod: MapPod;
  count: number;
}

const MOST_MARKS = 16;
const MOST_LISTED = 3;

const STATE_SIGNS: Partial<Record<MapPod["state"], string>> = {
  NotReady: "! ",
  Terminating: "↓ ",
  Failed: "× ",
};

/** The words that a reason can do without when its count follows it. */
const NEEDLESS_WORDS = /^node\(s\) (had |were )?|(?<=taint)\(s\)/g;

/** Taints that only repeat "cordoned" and "NotReady". */
const IMPLIED_TAINT = /^node\.kubernetes\.io\/(unschedulable|unreachable|not-ready):/;

export function counted(count: number, noun: string): string {
  return `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** One line of at most `most` characters. The middle goes, since names tend to differ at their ends. */
export function clip(text: string, most: number): string {
  const letters = [...escapeControls(text).replace(/\s/g, " ")];
  if (letters.length > most) letters.splice(Math.floor(most / 2), letters.length - most + 1, "…");
  return letters.join("");
}

/** Deals `items` out to rows no wider than `width`, with `gap` between neighbours. */
export function flow<T>(items: T[], widthOf: (item: T) => number, width: number, gap: number): T[][] {
  const rows: T[][] = [];
  let left = -Infinity;
  for (const item of items) {
    if (widthOf(item) > left) {
      rows.push([]);
      left = width;
    }
    rows.at(-1)!.push(item);
    left -= widthOf(item) + gap;
  }
  return rows;
}

/** Breaks `text` at spaces, into at most `most` lines. */
export function linesOf(text: string, width: number, most: number): string[] {
  const words = text.split(" ").map((word) => clip(word, width));
  const lines = flow(words, ({ length }) => length, width, 1).map((row) => row.join(" "));
  return lines.length > most ? [...lines.slice(0, most - 1), clip(`${lines[most - 1]} …`, width)] : lines;
}

export function headline({ nodeCount, placedCount, pendingCount }: ClusterMap): string {
  const pending = pendingCount > 0 ? `, ${withCommas(pendingCount)} Pending` : "";
  return `${counted(placedCount, "pod")} on ${counted(nodeCount, "node")}${pending}`;
}

/** Undefined when the cluster has no zones at all. */
export function zoneTitle({ name }: MapZone, { zones }: ClusterMap): string | undefined {
  return name ?? (zones.length > 1 ? "no zone" : undefined);
}

export function zoneSize({ nodeCount, podCount }: MapZone): string {
  return `${counted(nodeCount, "node")}, ${counted(podCount, "pod")}`;
}

export function zoneTroubles({ notReadyCount, cordonedCount }: MapZone): string[] {
  return [
    ...notReadyCount > 0 ? [`${withCommas(notReadyCount)} NotReady`] : [],
    ...cordonedCount > 0 ? [`${withCommas(cordonedCount)} cordoned`] : [],
  ];
}

export const SUMMARY_NOTE = "Only some nodes are drawn: NotReady, cordoned, then the fullest.";

export function nodeTroubles({ isReady, isCordoned }: MapNode): string[] {
  return [...isReady ? [] : ["NotReady"], ...isCordoned ? ["cordoned"] : []];
}

/** Kubernetes' own keys lose their domain. */
export function taintsOf({ taints, isReady, isCordoned }: MapNode): string[] {
  const short = taints.filter((taint) => (isReady && !isCordoned) || !IMPLIED_TAINT.test(taint))
    .map((taint) => taint.replace(/^node(-role)?\.kubernetes\.io\//, ""));
  return firstFew(short);
}

export function firstFew(items: string[]): string[] {
  if (items.length <= MOST_LISTED) return items;
  return [...items.slice(0, MOST_LISTED - 1), `and ${items.length - MOST_LISTED + 1} more`];
}

/** `1100m of 2`. Memory is rounded to Mi, and a zone's amounts to CPUs and Gi. */
export function requestedOf(resource: string, { requested, allocatable }: Gauge): string {
  const [small, large] = resource === "cpu" ? [1, 1000] : [2 ** 20, 2 ** 30];
  const unit = allocatable >= 100 * large ? large : small;
  const [part, whole] = [requested, allocatable].map((amount) => Math.round(amount / unit));
  if (unit === small) return [part, whole].map((n) => formatAmount(resource, n * unit)).join(" of ");
  return `${withCommas(part)} of ${withCommas(whole)}${resource === "cpu" ? "" : "Gi"}`;
}

export function usedOf({ used, allocatable }: Gauge): string {
  return used === null ? "?" : `${Math.floor(100 * used / (allocatable || 1))}%`;
}

/** How much of a bar `length` long stands for `amount`. A little is never drawn as nothing. */
export function barLength(amount: number | null, { allocatable }: Gauge, length: number): number {
  return amount ? Math.min(length, Math.max(1, Math.floor(length * amount / allocatable))) : 0;
}

/** The marks for a node's pods, and the number of pods that got none. Past `apart` pods, replicas share one. */
export function marksOf(pods: MapPod[], apart: number): { marks: Mark[]; more: number } {
  const front = pods.filter(({ series }) => series !== null).sort((a, b) => a.series! - b.series!);
  const groups = front.length <= apart
    ? front.map((pod) => [pod])
    : [...groupBy(front, (pod) => `${pod.series} ${pod.label} ${pod.qosClass} ${pod.state}`).values()];
  const marks = groups.slice(0, MOST_MARKS).map((group) => ({ pod: group[0], count: group.length }));
  return { marks, more: groups.slice(MOST_MARKS).flat().length };
}

/** `web ×3`, after the sign of its state. */
export function markWords({ pod, count }: Mark, longestLabel: number): string {
  const times = count > 1 ? ` ×${withCommas(count)}` : "";
  return (STATE_SIGNS[pod.state] ?? "") + clip(pod.label, longestLabel) + times;
}

export function podsIn({ zones, pending }: ClusterMap): MapPod[] {
  return [...zones.flatMap(({ nodes }) => nodes), ...pending].flatMap(({ pods }) => pods);
}

/** For a legend, which explains only what the map has. */
export function classesIn(pods: MapPod[]): QosClass[] {
  return (["Guaranteed", "Burstable", "BestEffort"] as const)
    .filter((qos) => pods.some(({ series, qosClass }) => series !== null && qosClass === qos));
}

export function signsIn(pods: MapPod[]): string[] {
  return Object.entries(STATE_SIGNS)
    .filter(([signed]) => pods.some(({ series, state }) => series !== null && state === signed))
    .map(([state, sign]) => sign + state);
}

/** The Pending pods that are in none of the map's queues. */
export function unlistedPending({ pending, pendingCount }: ClusterMap): number {
  return pending.reduce((left, { count }) => left - count, pendingCount);
}

/** The scheduler's reasons, the commonest first. */
export function shortReason({ message, reasons }: Queue): string {
  return reasons?.toSorted((a, b) => b.nodes! - a.nodes! || compareText(a.reason, b.reason))
    .map(({ reason, nodes }) =>
      nodes ? `${reason.replace(NEEDLESS_WORDS, "")} (${counted(nodes, "node")})` : reason
    )
    .join(", ") ?? message;
}

/** What the background pods among `pods` have in common. */
export function backgroundName(pods: MapPod[]): string {
  const isSystem = pods.every(({ series, namespace }) => series !== null || namespace === "kube-system");
  return isSystem ? "system pod" : "other pod";
}

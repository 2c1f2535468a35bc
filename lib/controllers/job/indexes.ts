/** An Indexed Job needs one success for each number from 0 to `completions` - 1. */
import type { Container, Job, Pod } from "../../api/types.ts";
import { newMetadata } from "../../apiserver/new_metadata.ts";
import { sum } from "../../base/numbers.ts";
import { own } from "../../base/records.ts";
import type { World } from "../../world/world.ts";

const INDEX = "batch.kubernetes.io/job-completion-index";
const VARIABLE = "JOB_COMPLETION_INDEX";
const LONGEST_PREFIX = 58;

type Range = [first: number, last: number];

/** NaN for a pod that has none. */
export function indexOf({ metadata }: Pod): number {
  return Number(own(metadata.annotations, INDEX));
}

/** Reads a list such as `0-2,5`. */
function completedRanges({ status }: Job): Range[] {
  return (status?.completedIndexes?.match(/\d+(-\d+)?/g) ?? []).map((text) => {
    const [first, last = first] = text.split("-").map(Number);
    return [first, last];
  });
}

/** The Job's successes once these pods are added. An index counts once, however many pods complete it. */
export function withCompleted(job: Job, pods: Pod[]): { succeeded: number; completedIndexes: string } {
  const added = pods.map(indexOf).filter((index) => index < job.spec.completions!).map((i): Range => [i, i]);
  const merged: Range[] = [];
  for (const [first, last] of [...completedRanges(job), ...added].sort(([a], [b]) => a - b)) {
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return {
    succeeded: sum(merged, ([first, last]) => last - first + 1),
    completedIndexes: merged.map(([first, last]) =>
      first === last ? first : `${first}${last === first + 1 ? "," : "-"}${last}`
    ).join(","),
  };
}

/** The lowest `count` indexes that have neither succeeded nor a pod among `holders`. */
export function openIndexes(job: Job, holders: Pod[], count: number): number[] {
  const held = new Set(holders.map(indexOf));
  const lastByFirst = new Map(completedRanges(job));
  const open: number[] = [];
  for (let index = 0; index < job.spec.completions! && open.length < count; index++) {
    if (lastByFirst.has(index)) index = Math.max(index, lastByFirst.get(index)!);
    else if (!held.has(index)) open.push(index);
  }
  return open;
}

/** A new pod that knows its index: by its name, hostname, label, annotation and environment. */
export function asIndexed(world: World, { metadata: { name } }: Job, pod: Pod, index: number): Pod {
  const suffix = `-${index}-`;
  const metadata = newMetadata(world, "Pod", {
    ...pod.metadata,
    name: "",
    generateName: name.slice(0, LONGEST_PREFIX - suffix.length) + suffix,
    labels: { ...pod.metadata.labels, [INDEX]: String(index) },
    annotations: { ...pod.metadata.annotations, [INDEX]: String(index) },
  });
  const { containers, initContainers } = pod.spec;
  const spec = {
    ...pod.spec,
    hostname: `${name}-${index}`,
    containers: containers.map(withVariable),
    ...initContainers && { initContainers: initContainers.map(withVariable) },
  };
  return { ...pod, metadata, spec };
}

function withVariable(container: Container): Container {
  const { env = [] } = container;
  if (env.some(({ name }) => name === VARIABLE)) return container;
  const fieldRef = { apiVersion: "v1", fieldPath: `metadata.labels['${INDEX}']` };
  return { ...container, env: [...env, { name: VARIABLE, valueFrom: { fieldRef } }] };
}
